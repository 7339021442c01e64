"""A class: the lecturer's data on every phone, and the room's answers pooled. No accounts and no names."""
