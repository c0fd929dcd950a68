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

variable "database_name" {
  description = "The database server's name, which must be unique across Azure."
  type        = string
}

variable "database_password" {
  description = "The database administrator's password."
  type        = string
  sensitive   = true
}
