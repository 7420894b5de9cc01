"""From sound to scored meanings."""
