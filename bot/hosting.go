package bot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"clonedrive/bot/internal/host"
	"clonedrive/storage"
)

// Backups say where backups go, and how often Serve makes one. It makes none
// unless both Every and Keep are set.
type Backups struct {
	Folder string        // "backups" beside the database if empty
	Every  time.Duration // in real time
	Keep   int           // older scheduled backups are removed
}

func (b Backups) scheduled() bool { return b.Every > 0 && b.Keep > 0 }

// upgrade brings an older database to the current format, and logs how far it has come.
func upgrade(ctx context.Context, opts Options) error {
	told := rate.Sometimes{Interval: time.Second}
	kept, err := storage.Upgrade(ctx, opts.Database, func(done, total int64) {
		told.Do(func() { opts.Log.Info("upgrading the database", "percent", 100*done/total) })
	})
	if kept != "" {
		opts.Log.Info("upgraded the database, and kept the old file as a backup; remove it once all is well", "file", kept)
	}
	return err
}

// openDatabase tells of damage, and of a fresh start, which may be a wrong path or a lost file.
func openDatabase(ctx context.Context, opts Options) (db *storage.DB, err error) {
	_, missing := os.Stat(opts.Database)
	if err = upgrade(ctx, opts); err == nil {
		db, err = storage.Open(opts.Database)
	}
	if err == nil && db.Health() != nil {
		opts.Log.Error("the database is damaged; the servers that it does not name play on. Run `clonedrive doctor`", "damage", db.Health())
	}
	if errors.Is(err, storage.ErrLocked) {
		return nil, fmt.Errorf("%w; is the bot running already?", err)
	}
	if err == nil && errors.Is(missing, fs.ErrNotExist) {
		shelf := host.ShelfOf(opts.Database, opts.Backups.Folder)
		if older, _ := shelf.Times(time.Now()); len(older) > 0 {
			opts.Log.Warn("started an empty database, although there are backups; restore one before they are rotated out",
				"file", opts.Database, "backups", shelf.Folder)
		}
	}
	return db, err
}

// startHosting starts whichever of the monitor, the snapshot socket and the
// backups opts asks for. They run until stop, so also while the bot winds down.
func startHosting(opts Options, parts host.Parts, metrics *host.Metrics, erase host.Eraser) (stop func(), err error) {
	var services []func(context.Context)
	if b := opts.Backups; b.scheduled() {
		parts.Backups = &host.Schedule{DB: parts.DB, Shelf: host.ShelfOf(opts.Database, b.Folder), Every: b.Every, Keep: b.Keep, Approve: checkTotals, Log: opts.Log}
		services = append(services, parts.Backups.Run)
	}
	if opts.Listen != "" {
		monitor, err := host.NewMonitor(opts.Listen, parts, metrics, opts.Log)
		if err != nil {
			return nil, err
		}
		services = append(services, monitor.Run)
	}
	if opts.Socket {
		// The game is worth running without it.
		if snapshots, err := host.ListenForSnapshots(parts.DB, opts.Database, opts.Log); err != nil {
			opts.Log.Warn("no snapshot socket: backup, export, forget and doctor need the bot stopped", "error", err)
		} else {
			snapshots.Erase = erase
			services = append(services, snapshots.Run)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	for _, run := range services {
		running.Go(func() { run(ctx) })
	}
	return func() { cancel(); running.Wait() }, nil
}
