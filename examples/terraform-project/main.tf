variable "team" {
  type = string
}

resource "random_shuffle" "on_call" {
  input        = ["ada", "grace", "edsger"]
  result_count = 2
}

# Nobody knows the names until the shuffle exists, so the roster's files are a second round.
module "roster" {
  source = "./modules/roster"
  team   = var.team
  names  = random_shuffle.on_call.result
}

output "file_count" {
  value = length(module.roster.files)
}
