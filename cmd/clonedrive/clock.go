package main

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// rehearsalClock returns a clock that reads start now, and runs on with the
// real one. A false time would close a real server's days, so apiURL must be on loopback.
func rehearsalClock(start, apiURL string, realTime func() time.Time) (func() time.Time, error) {
	from, err := time.Parse(time.RFC3339, start)
	if err != nil {
		return nil, fmt.Errorf("--now takes an RFC 3339 time such as 2030-01-31T09:00:00Z, not %q", start)
	}
	if !onLoopback(apiURL) {
		return nil, errors.New(`--now is for rehearsals: it needs discord.api_url on loopback, such as "http://127.0.0.1:8080"`)
	}
	began := realTime()
	return func() time.Time { return from.Add(realTime().Sub(began)) }, nil
}

func onLoopback(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(u.Hostname())
	return err == nil && ip.IsLoopback() || strings.EqualFold(u.Hostname(), "localhost")
}
