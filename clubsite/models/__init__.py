from clubsite.models.tokens import Receipt, Token
from clubsite.models.webhooks import Delivery, Webhook

__all__ = ["Delivery", "Receipt", "Token", "Webhook"]
