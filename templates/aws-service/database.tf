resource "aws_security_group" "database" {
  name_prefix = "database-"
  description = "PostgreSQL from the web servers only"
  vpc_id      = aws_vpc.main.id

  ingress {
    protocol        = "tcp"
    from_port       = 5432
    to_port         = 5432
    security_groups = [aws_security_group.web.id]
  }
}

resource "aws_db_subnet_group" "main" {
  subnet_ids = [aws_subnet.private_a.id, aws_subnet.private_b.id]
}

resource "aws_db_instance" "main" {
  engine                 = "postgres"
  instance_class         = "db.t4g.micro"
  allocated_storage      = 20
  storage_encrypted      = true
  db_subnet_group_name   = aws_db_subnet_group.main.name
  vpc_security_group_ids = [aws_security_group.database.id]

  # Secrets Manager keeps the password, so it is in neither the code nor the state.
  username                    = "app"
  manage_master_user_password = true

  backup_retention_period   = 7
  deletion_protection       = true
  final_snapshot_identifier = "main-final"
}
