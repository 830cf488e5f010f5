package loopback

import (
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestBusyPort(t *testing.T) {
	holder, err := Listen("localhost:0", "")
	must(t, err)
	busy := holder.Addr().String()
	other, err := Listen("", busy)
	must(t, err)
	if got := other.Addr().String(); got == busy || !strings.HasPrefix(got, "127.0.0.1:") {
		t.Errorf("with %s busy it took %s, want another port on loopback", busy, got)
	}
	if _, err := Listen(busy, ""); err == nil {
		t.Error("a busy address that was asked for gave no error")
	}
	must(t, other.Close())
	must(t, holder.Close())
}

func TestOnlyLoopbackCounts(t *testing.T) {
	for host, want := range map[string]bool{"127.0.0.1": true, "::1": true, "LocalHost": true,
		"": false, "0.0.0.0": false, "::": false, "192.0.2.1": false, "localhost.example": false, "127.0.0.1.example": false} {
		if got := isLoopback(host); got != want {
			t.Errorf("isLoopback(%q) = %v, want %v", host, got, want)
		}
	}
}
