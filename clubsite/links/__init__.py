"""The pages behind private links. The secret in the address is all that they trust."""
