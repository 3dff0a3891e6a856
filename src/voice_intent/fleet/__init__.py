"""One operator and several vehicles."""
