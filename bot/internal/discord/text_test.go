package discord

import (
	"flag"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func TestUsersTextStaysText(t *testing.T) {
	t.Parallel()
	emoji := strings.Repeat("😀", 32)
	for _, c := range []struct{ typed, escaped, code, fenced string }{
		{"__ada_l__", `\_\_ada\_l\_\_`, "`__ada_l__`", "__ada_l__"},
		{"```", "\\`\\`\\`", "`` `\u200b`\u200b` ``", "`\u200b`\u200b`"},
		{"||a|b||", `\|\|a\|b\|\|`, "`||a|b||`", "||a|b||"},
		{"[win](https://a.invalid)", `\[win\](https\://a.invalid)`, "`[win](https://a.invalid)`", "[win](https://a.invalid)"},
		{"discord.gg/x", `discord.gg\/x`, "`discord.gg/x`", "discord.gg/x"},
		{"\u202eada\u200f\u2067", "ada", "`ada`", "ada"},
		{"שלום", "\u2068שלום\u2069", "\u2068`שלום`\u2069", "שלום"},
		{emoji, emoji, "`" + emoji + "`", emoji},
		{"👩\u200d🚀", "👩\u200d🚀", "`👩\u200d🚀`", "👩\u200d🚀"},
		{"@everyone <@&1>", "@\u200beveryone \\<@\u200b&1\\>", "`@everyone <@&1>`", "@everyone <@&1>"},
		{"12. 2*3*4\\", `12\. 2\*3\*4\\`, "`12. 2*3*4\\`", "12. 2*3*4\\"},
		{"a\r\n# b\x1b", `a  \# b`, "`a  # b`", "a\n# b"},
		{" ", "", "` `", " "},
	} {
		for _, pair := range [][2]string{{Escape(c.typed), c.escaped}, {Code(c.typed), c.code}, {Fence(c.typed), "```\n" + c.fenced + "\n```"}} {
			if pair[0] != pair[1] {
				t.Errorf("%+q became %+q; want %+q", c.typed, pair[0], pair[1])
			}
		}
	}
}

func TestNoTextBreaksOut(t *testing.T) {
	t.Parallel()
	escape := regexp.MustCompile(`\\([[:punct:]])`)
	unseen := strings.NewReplacer("\u200b", "", "\u2068", "", "\u2069", "")
	shown := strings.NewReplacer("\n", " ", "\u202e", "", "\u2069", "")
	rapid.Check(t, func(t *rapid.T) {
		typed := rapid.StringOf(rapid.SampledFrom([]rune("```\\*_~|<>#-[]():@.1a \nש\u202e\u2069😀"))).Draw(t, "typed")
		want, escaped := strings.TrimSpace(shown.Replace(typed)), Escape(typed)
		if got := unseen.Replace(escape.ReplaceAllString(escaped, "$1")); got != want {
			t.Errorf("%+q shows as %+q", typed, got)
		}
		if strings.ContainsAny(escape.ReplaceAllString(escaped, ""), "\\*_~`|<>#[]\n\u202e") ||
			strings.Count(escaped, "\u2068") != strings.Count(escaped, "\u2069") {
			t.Errorf("Escape gave %+q", escaped)
		}
		code, mark := strings.Trim(Code(typed), "\u2068\u2069"), "`"
		if strings.Contains(typed, "`") {
			mark = "``"
		}
		if inner := code[len(mark) : len(code)-len(mark)]; code != mark+inner+mark || strings.Contains(inner, mark) || strings.Contains(inner, "\n") {
			t.Errorf("Code gave %+q", code)
		}
		if fenced := Fence(typed); strings.Count(fenced, "``") != 2 {
			t.Errorf("Fence gave %+q", fenced)
		}
	})
}

func TestClipCountsCodePoints(t *testing.T) {
	t.Parallel()
	for n, want := range []string{"", "…", "😀…", "😀é😀", "😀é😀"} {
		if got := Clip("😀é😀", n); got != want {
			t.Errorf("clipped to %d: got %q; want %q", n, got, want)
		}
	}
}

func TestTimestampAndNonce(t *testing.T) {
	t.Parallel()
	if got := Timestamp(time.Unix(86400, 0), 'R'); got != "<t:86400:R>" {
		t.Errorf("got %s", got)
	}
	if n := Nonce("day", 1, 23); utf8.RuneCountInString(n) > MaxNonce || n == Nonce("day", 12, 3) {
		t.Errorf("got the nonce %s", n)
	}
}
