// Package digits reads numbers as the keyboards of other scripts type them.
package digits

import (
	"strings"
	"unicode"
)

// Plain replaces the decimal digits of every script with 0 to 9.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
			return r
		}
		// Unicode keeps each script's digits together, in order from zero.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, text)
}
