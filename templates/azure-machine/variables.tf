variable "subscription_id" {
  description = "The ID of the Azure subscription."
  type        = string
}

variable "location" {
  description = "The Azure region to deploy in."
  type        = string
  default     = "westeurope"
}

variable "ssh_public_key" {
  description = "The administrator's public SSH key. Password sign-in is off."
  type        = string
}

variable "admin_cidr" {
  description = "The addresses that may connect over SSH, such as 203.0.113.7/32."
  type        = string

  validation {
    condition     = can(cidrhost(var.admin_cidr, 0)) && var.admin_cidr != "0.0.0.0/0"
    error_message = "Give a CIDR range that is narrower than the whole internet."
  }
}
