variable "output_dir" {
  description = "Where the pages are written."
  type        = string
}

variable "pages" {
  description = "The pages, by name. A draft is not written."
  type        = map(object({ title = string, draft = optional(bool, false) }))
  default     = {}
}

resource "random_pet" "release" {}

resource "local_file" "page" {
  for_each = { for name, page in var.pages : name => page if !page.draft }
  filename = "${var.output_dir}/${each.key}.html"
  content  = templatefile("${path.module}/page.tftpl", { title = each.value.title, release = random_pet.release.id })
}

output "release" {
  description = "A name for this copy of the site."
  value       = random_pet.release.id
}

output "page_paths" {
  value = [for page in local_file.page : page.filename]
}
