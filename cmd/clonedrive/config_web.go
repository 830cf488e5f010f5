package main

import (
	"errors"
	"net"
	"net/url"
	"strings"
)

// longestPublicURL leaves room for a personal link's token in a button's 512 characters.
const longestPublicURL = 400

func (c *config) setPublicURL(value string) error {
	value = strings.TrimSpace(value)
	if value == "" {
		return nil
	}
	u, err := url.Parse(value)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(value, "?# ") || len(value) > longestPublicURL {
		return errors.New(`must be an address such as "https://drive.example.org"`)
	}
	if u.Scheme == "http" && u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback() {
		return errors.New("must begin with https://, unless it is on loopback, since logins travel over it")
	}
	u.Host = strings.ToLower(u.Host)
	c.web.PublicURL = strings.TrimRight(u.String(), "/") + "/"
	return nil
}

func (c *config) checkWeb() error {
	if c.web.Listen != "" && c.web.PublicURL == "" {
		return errors.New("web.listen needs web.public_url, which says where players reach it")
	}
	if c.web.Listen == "" && c.web.PublicURL != "" {
		return errors.New(`web.public_url needs web.listen, such as "127.0.0.1:8080"`)
	}
	return nil
}
