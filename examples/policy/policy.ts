import { definePolicy, type Policy, type PolicyResource } from "cairn/policy";

type Rule = NonNullable<PolicyResource["after"]>;

/** The inbound rules of each type that holds any. A value that is not known yet is a string, and so is passed over. */
function inboundRules({ terraformType, after }: PolicyResource): Rule[] {
  if (!after) return [];
  if (terraformType === "aws_security_group") return Array.isArray(after.ingress) ? after.ingress : [];
  if (terraformType === "aws_security_group_rule") return after.type === "ingress" ? [after] : [];
  return terraformType === "aws_vpc_security_group_ingress_rule" ? [after] : [];
}

function opensSsh(rule: Rule): boolean {
  const sources = [rule.cidrBlocks, rule.ipv6CidrBlocks, rule.cidrIpv4, rule.cidrIpv6].flat();
  const allPorts = ["-1", "all"].includes(rule.protocol ?? rule.ipProtocol);
  return (allPorts || (rule.fromPort <= 22 && rule.toPort >= 22)) && sources.some((cidr) => /\/0$/.test(cidr));
}

export const noOpenSsh: Policy = definePolicy({
  name: "no-open-ssh",
  resource(resource, report) {
    if (inboundRules(resource).some(opensSsh)) report("port 22 is open to the world");
  },
});

export const keepDatabases: Policy = definePolicy({
  name: "keep-databases",
  resource({ terraformType = "", action }, report) {
    const isDatabase = ["aws_db_instance", "aws_rds_cluster", "aws_dynamodb_table"].includes(terraformType);
    if (isDatabase && (action === "delete" || action === "replace")) report("the database would be deleted");
  },
});
