package discord

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Nonce names a message by what sets it apart, so that Discord drops a second try of it.
func Nonce(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return hex.EncodeToString(sum[:MaxNonce/2])
}
