// Package discord keeps a bot connected to Discord, and sends, retries and
// paces what it says. It knows nothing of the game.
//
// It is the only part of the bot that imports discordgo, and holds every
// workaround for that library's version 0.28.1.
package discord
