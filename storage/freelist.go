package storage

import (
	"encoding/binary"
	"errors"
	"os"

	bolt "go.etcd.io/bbolt"
)

// checkFreelist makes sure that the list of free pages lies within the file.
// bbolt believes its length, and would use up all memory on a damaged one. It
// offers no way to look, so this reads its file format, which is fixed:
//
//	every page   id(8) flags(2) count(2) overflow(4)
//	pages 0, 1   then magic(4) version(4) size(4) flags(4) root(16) freelist(8) pages(8) txid(8)
//	freelist     then, if count is 0xffff, the true count(8); and page ids(8)
func checkFreelist(tx *bolt.Tx) error {
	f, err := os.Open(tx.DB().Path())
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // only read
	order, size := binary.NativeEndian, uint64(tx.DB().Info().PageSize)
	head := make([]byte, 72)
	for page := range uint64(2) {
		if _, err := f.ReadAt(head, int64(page*size)); err != nil {
			return err
		}
		if order.Uint64(head[64:]) != uint64(tx.ID()) {
			continue
		}
		first := order.Uint64(head[48:])
		if _, err := f.ReadAt(head, int64(first*size)); err != nil {
			return err
		}
		count, pages := uint64(order.Uint16(head[10:])), 1+uint64(order.Uint32(head[12:]))
		if count == 0xffff {
			count = order.Uint64(head[16:])
		}
		if first+pages > uint64(tx.Size())/size || count > pages*size/8 {
			return errors.New("the list of free pages runs past its end")
		}
		break
	}
	return nil
}
