package chat

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"clonedrive/bot/internal/discord"
	"clonedrive/storage"
)

const accent = 0x2bb3a3

// lines joins the parts that are not empty.
func lines(parts ...string) string { return joinSome("\n", parts) }

// dotted joins the parts that are not empty on one line.
func dotted(parts ...string) string { return joinSome(" · ", parts) }

func joinSome(separator string, parts []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}

// when returns text if it applies.
func when(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

func fits(text string) bool { return utf8.RuneCountInString(text) <= discord.MaxContent }

// say is a private reply. Plain text gives a map the most room on a phone, so
// only the parts that do not fit there go into embeds.
func say(parts ...string) discord.Reply {
	const room = discord.MaxEmbedTotal - 300 // less a notice
	content, parts := take(parts, discord.MaxContent)
	more, parts := take(parts, discord.MaxDescription)
	last := discord.Clip(lines(parts...), room-utf8.RuneCountInString(more))
	return discord.Reply{Message: discord.Message{Content: content, Embeds: append(embed(more), embed(last)...)}}
}

// take joins as many parts as fit in a length.
func take(parts []string, length int) (text string, rest []string) {
	for n := len(parts); ; n-- {
		if text = lines(parts[:n]...); utf8.RuneCountInString(text) <= length {
			return text, parts[n:]
		}
	}
}

func embed(text string) []discord.Embed {
	if text == "" {
		return nil
	}
	return []discord.Embed{{Description: discord.Clip(text, discord.MaxDescription), Color: accent}}
}

// count writes "1 clone" or "5 clones".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func bold(text string) string { return "**" + text + "**" }

func moment(t time.Time) string {
	return discord.Timestamp(t, 'f') + " (" + discord.Timestamp(t, 'R') + ")"
}

func channelLink(id storage.ChannelID) string { return fmt.Sprintf("<#%d>", id) }
func roleMention(id storage.RoleID) string    { return fmt.Sprintf("<@&%d>", id) }

// typedCode shows a member's mistake back to them.
func typedCode(typed string) string { return discord.Code(discord.Clip(typed, 60)) }
