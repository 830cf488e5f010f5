// Package loopback serves a page to this machine alone, as the demo and the editor do.
package loopback

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Listen opens the address that was asked for, or else the usual one, or else any port.
func Listen(asked, usual string) (net.Listener, error) {
	if asked == "" {
		if listener, err := net.Listen("tcp", usual); err == nil {
			return listener, nil
		}
		asked = "127.0.0.1:0"
	}
	host, port, err := net.SplitHostPort(asked)
	if err != nil || !isLoopback(host) {
		return nil, fmt.Errorf("cannot listen on %q: this page is for your own machine, so it takes only a loopback address, such as %s", asked, usual)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1" // The resolver might give another address.
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("%w; pick another address, or port 0 for any free one", err)
	}
	return listener, nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// Guard keeps other sites from using a page through a visitor's browser.
func Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-cache")
		switch {
		// The port is free to differ, as it does through a tunnel.
		case !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "Clonedrive answers here only at a loopback address.", http.StatusForbidden)
		case fromElsewhere(r):
			http.Error(w, "Clonedrive answers here only its own page.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// fromElsewhere reports whether another origin made a request. It may link to the page, and no more.
func fromElsewhere(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return true
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return false
	}
	return r.Method != http.MethodGet || r.URL.Path != "/" || r.Header.Get("Sec-Fetch-Dest") != "document"
}
