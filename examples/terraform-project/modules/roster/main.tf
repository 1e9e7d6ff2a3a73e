variable "team" {
  type = string
}

variable "names" {
  type = list(string)
}

resource "local_file" "shift" {
  count    = length(var.names)
  filename = "roster/${count.index}.txt"
  content  = "${var.names[count.index]} is on call for ${var.team}\n"
}

output "files" {
  value = local_file.shift[*].filename
}
