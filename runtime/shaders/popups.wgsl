// Placing and shading popups.
