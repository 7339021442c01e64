"""What the Lab shows around the stage."""
