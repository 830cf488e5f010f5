package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
	Every  time.Duration // This is in real time.
	Keep   int           // Keep is how many scheduled backups stay; older ones are removed.
}

func (b Backups) scheduled() bool { return b.Every > 0 && b.Keep > 0 }

func (b Backups) rotation() host.Rotation {
	if !b.scheduled() {
		return host.Rotation{}
	}
	return host.Rotation{Every: b.Every, Keep: b.Keep}
}

func (o Options) shelf() host.Shelf { return host.ShelfOf(o.Database, o.Backups.Folder) }

// upgrade brings an older database to the current format, and logs how far it has come.
func upgrade(ctx context.Context, opts Options) error {
	told := rate.Sometimes{Interval: time.Second}
	kept, err := storage.Upgrade(ctx, opts.Database, func(done, total int64) {
		told.Do(func() { opts.Log.Info("upgrading the database", "percent", 100*done/total) })
	})
	if kept != "" {
		opts.Log.Info("upgraded the database, and kept the old file as a backup", "file", kept)
	}
	return err
}

// openDatabase tells of damage, and of a fresh start, which may be a wrong path or a lost file.
func openDatabase(ctx context.Context, opts Options) (db *storage.DB, err error) {
	if err := opts.shelf().MayStart(opts.New); err != nil {
		return nil, err
	}
	_, missing := os.Stat(opts.Database)
	if opts.New && missing == nil {
		return nil, fmt.Errorf("--new starts an empty database, but %s exists; leave --new out, or move that file away", opts.Database)
	}
	if err = upgrade(ctx, opts); err == nil {
		db, err = storage.Open(opts.Database)
	}
	if err == nil && db.Health() != nil {
		opts.Log.Error("the database is damaged; the servers that it does not name play on. Run `clonedrive doctor`", "damage", db.Health())
	}
	if errors.Is(err, storage.ErrLocked) {
		return nil, fmt.Errorf("%w; is the bot running already?", err)
	}
	if errors.Is(err, fs.ErrPermission) {
		return nil, cmp.Or(host.Writable(opts.Database), err)
	}
	if err == nil && errors.Is(missing, fs.ErrNotExist) {
		path, _ := filepath.Abs(opts.Database)
		opts.Log.Info("started a new, empty database", "file", cmp.Or(path, opts.Database))
	}
	return db, err
}

// startHosting starts the guard of the file, and whichever of the monitor, the snapshot socket and the
// backups opts asks for. They run until stop, so also while the bot winds down.
func startHosting(opts Options, parts host.Parts, now func() (time.Time, bool), metrics *host.Metrics, erase host.Eraser) (stop func(), err error) {
	services := []func(context.Context){host.NewGuard(parts.DB, opts.shelf(), opts.Log).Run}
	if b := opts.Backups; b.scheduled() {
		parts.Backups = &host.Schedule{DB: parts.DB, Shelf: opts.shelf(), Rotation: b.rotation(), Audit: checkTotals, Log: opts.Log, Now: now}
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
