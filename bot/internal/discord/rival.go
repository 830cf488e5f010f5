package discord

import (
	"errors"
	"time"
)

// rivalMemory is how long another bot is suspected after the last sign of it.
const rivalMemory = 15 * time.Minute

var errRival = errors.New("something else answered a request first (Discord's error 40060): a second bot is probably running with the same token; stop it, or reset the token")

// noteRival records that a first answer came second.
func (c *Client) noteRival() {
	if last := c.rival.Swap(new(time.Now())); last == nil || time.Since(*last) > rivalMemory {
		c.log.Warn(errRival.Error())
	}
}

// Rival returns an error while there are signs of a second bot with the same token.
func (c *Client) Rival() error {
	if last := c.rival.Load(); last != nil && time.Since(*last) <= rivalMemory {
		return errRival
	}
	return nil
}
