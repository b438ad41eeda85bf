from clubsite.models.tokens import Receipt, Token

__all__ = ["Receipt", "Token"]
