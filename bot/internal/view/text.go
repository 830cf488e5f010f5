// Package view builds the messages that more than one feature sends, or that the
// scheduler does, and has the parts from which features build their own.
// It is pure: records and a language go in, and a message comes out.
package view

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/width"

	"clonedrive/bot/internal/discord"
	"clonedrive/storage"
)

const accent = 0x2bb3a3

// Lines joins the parts that are not empty.
func Lines(parts ...string) string { return joinSome("\n", parts) }

// Dotted joins the parts that are not empty on one line.
func Dotted(parts ...string) string { return joinSome(" · ", parts) }

// Spaced joins the sentences that are not empty on one line.
func Spaced(sentences ...string) string {
	return strings.ReplaceAll(joinSome(" ", sentences), "。 ", "。") // The Japanese full stop has its own space.
}

func joinSome(separator string, parts []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}

// When returns text if it applies.
func When(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

func fits(text string) bool { return utf8.RuneCountInString(text) <= discord.MaxContent }

// Private is a private reply. Plain text gives a map the most room on a phone, so
// only the parts that do not fit there go into embeds.
func Private(parts ...string) discord.Reply {
	const room = discord.MaxEmbedTotal - 300 // The rest is kept for a notice that the router may add.
	content, parts := take(parts, discord.MaxContent)
	more, parts := take(parts, discord.MaxDescription)
	last := discord.Clip(Lines(parts...), room-utf8.RuneCountInString(more))
	return discord.Reply{Message: discord.Message{Content: content, Embeds: append(Embed(more), Embed(last)...)}}
}

// take joins as many parts as fit in a length.
func take(parts []string, length int) (text string, rest []string) {
	for n := len(parts); ; n-- {
		text = Lines(parts[:n]...)
		if utf8.RuneCountInString(text) <= length {
			return text, parts[n:]
		}
	}
}

// Embed frames text, if there is any.
func Embed(text string) []discord.Embed {
	if text == "" {
		return nil
	}
	return []discord.Embed{{Description: discord.Clip(text, discord.MaxDescription), Color: accent}}
}

// Bold marks text, which must have been escaped.
func Bold(text string) string { return "**" + text + "**" }

// Moment shows a time in the reader's zone and language, and how far off it is.
func Moment(t time.Time) string {
	return discord.Timestamp(t, 'f') + " (" + discord.Timestamp(t, 'R') + ")"
}

// ChannelLink shows a channel's name.
func ChannelLink(id storage.ChannelID) string { return fmt.Sprintf("<#%d>", id) }

// RoleMention shows a role's name. It pings only in a message with that PingRole.
func RoleMention(id storage.RoleID) string { return fmt.Sprintf("<@&%d>", id) }

// TypedCode shows a member's mistake back to them.
func TypedCode(typed string) string { return discord.Code(discord.Clip(typed, 60)) }

// Columns is the width of text in a code block, where East Asian letters take two.
func Columns(text string) (n int) {
	for _, r := range text {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}

// Padded fills text up to so many columns of a code block.
func Padded(text string, columns int) string {
	return text + strings.Repeat(" ", max(columns-Columns(text), 0))
}
