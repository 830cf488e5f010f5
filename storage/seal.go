package storage

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// Each value ends in a checksum of its server, its table, its key and itself.
// Each bucket's sequence number is the sum of the weights of what it holds, so nothing can go missing unseen.

// ErrDamaged is in every error that says that the file is not what was written to it.
var ErrDamaged = errors.New("damaged")

const sealSize = 4

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A seed is the checksum of where a bucket is.
type seed uint32

func seedOf(guild GuildID, table string) seed {
	return seed(crc32.Checksum(append(key64(guild), table...), castagnoli))
}

func (s seed) sum(key, value []byte) uint32 {
	return crc32.Update(crc32.Update(uint32(s)+uint32(len(key)), castagnoli, key), castagnoli, value)
}

func (s seed) seal(key, value []byte) []byte {
	return binary.BigEndian.AppendUint32(append(make([]byte, 0, len(value)+sealSize), value...), s.sum(key, value))
}

// open returns the value in a sealed one, or false.
func (s seed) open(key, sealed []byte) ([]byte, bool) {
	n := len(sealed) - sealSize
	if n < 0 || s.sum(key, sealed[:n]) != binary.BigEndian.Uint32(sealed[n:]) {
		return nil, false
	}
	return sealed[:n:n], true
}

// weight is what a bucket adds to its parent's sum, beside its own sum. It is never 0.
func (s seed) weight() uint64 { return 1<<32 | uint64(s) }

// weightOf is what a sealed value adds to its bucket's sum; for none, 0.
func weightOf(sealed []byte) uint64 {
	if len(sealed) < sealSize {
		return 0
	}
	return seed(binary.BigEndian.Uint32(sealed[len(sealed)-sealSize:])).weight()
}
