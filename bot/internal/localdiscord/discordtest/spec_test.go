package discordtest

import (
	"testing"

	"clonedrive/bot/internal/localdiscord"
)

func TestSpecTellsGoodBodiesFromBad(t *testing.T) {
	spec, err := referenceSpec()
	if err != nil {
		t.Fatal(err)
	}
	if spec == nil {
		t.Skip("CLONEDRIVE_REFERENCE is not set")
	}
	const messages, commands = "/channels/{channel_id}/messages", "/applications/{application_id}/commands"
	for _, c := range []struct {
		method, route, body string
		fits                bool
	}{
		{"POST", messages, `{"content":"a"}`, true},
		{"POST", messages, `{"content":1}`, false},
		{"POST", messages, `{"attachments":[{"id":"0","filename":""}]}`, false},
		{"PUT", commands, `[{"name":"a","default_member_permissions":"32"}]`, true},
		{"PUT", commands, `[{"name":"a","contexts":[7]}]`, false},
	} {
		if err := spec.check(localdiscord.Request{Method: c.method, Route: c.route, Body: []byte(c.body)}); (err == nil) != c.fits {
			t.Errorf("%s gave %v", c.body, err)
		}
	}
}
