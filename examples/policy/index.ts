// `cairn plan -c sshFrom=0.0.0.0/0` and `cairn destroy` are both refused.
import * as cairn from "cairn";
import * as aws from "cairn/providers/aws";

const sshFrom = new cairn.Config().require("sshFrom");

new aws.SecurityGroup("bastion", {
  name: "bastion",
  ingress: [{ protocol: "tcp", fromPort: 22, toPort: 22, cidrBlocks: [sshFrom] }],
});

new aws.DynamodbTable("orders", {
  name: "orders",
  billingMode: "PAY_PER_REQUEST",
  hashKey: "id",
  attribute: [{ name: "id", type: "S" }],
});
