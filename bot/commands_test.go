package bot

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	ld "clonedrive/bot/internal/localdiscord"
)

var optionTypes = map[ld.OptionType]string{
	ld.TextOption: "text", ld.IntOption: "integer", ld.BoolOption: "boolean", ld.UserOption: "user",
	ld.ChannelOption: "channel", ld.RoleOption: "role", ld.AttachmentOption: "file",
}

// Members know the commands by heart, so a change to this list is a change to the product.
func TestTheSlashCommandsAreAsListed(t *testing.T) {
	var list strings.Builder
	for _, c := range newRig(t).discord.Commands() {
		fmt.Fprintf(&list, "/%s contexts=%v installs=%v%s\n", c.Name, c.Contexts, c.IntegrationTypes, ifSet("permissions", c.Permissions))
		listOptions(&list, "  ", c.Options)
	}
	want, err := os.ReadFile("testdata/commands.txt")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), list.String()); diff != "" {
		t.Errorf("testdata/commands.txt (-) differs from what is registered (+):\n%s", diff)
	}
}

func listOptions(list *strings.Builder, indent string, options []ld.Option) {
	for _, o := range options {
		line := []string{o.Name, optionTypes[o.Type]}
		if o.Required {
			line = append(line, "required")
		}
		if o.Autocomplete {
			line = append(line, "suggested")
		}
		if o.ChannelTypes != nil {
			line = append(line, fmt.Sprint("kinds=", o.ChannelTypes))
		}
		for _, choice := range o.Choices {
			line = append(line, fmt.Sprintf("%q", choice.Value))
		}
		fmt.Fprintln(list, indent+strings.TrimSpace(strings.Join(line, " "))+ifSet("min", o.MinValue)+ifSet("max", o.MaxValue)+ifSet("longest", o.MaxLength))
		listOptions(list, indent+"  ", o.Options)
	}
}

func ifSet[T any](name string, value *T) string {
	if value == nil {
		return ""
	}
	text, _ := json.Marshal(*value) // Numbers and strings cannot fail.
	return fmt.Sprintf(" %s=%s", name, text)
}
