variable "region" {
  description = "The AWS region to deploy in."
  type        = string
  default     = "eu-west-1"
}

variable "admin_cidr" {
  description = "The addresses that may connect over SSH, such as 203.0.113.7/32."
  type        = string

  validation {
    condition     = can(cidrhost(var.admin_cidr, 0)) && var.admin_cidr != "0.0.0.0/0"
    error_message = "Give a CIDR range that is narrower than the whole internet."
  }
}

variable "ssh_public_key" {
  description = "The administrator's public SSH key."
  type        = string
}
