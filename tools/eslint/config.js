// Most of these scripts run in a page, where the game and the exported helper define their globals.
module.exports = [require("@eslint/js").configs.recommended, { rules: { "no-undef": "off" } }];
