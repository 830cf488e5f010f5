package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"clonedrive/storage"
)

// The talk on the socket is JSON. The bot greets, the command asks, and the bot
// copies the database to a file and answers with its name. It removes the file
// when the command hangs up. So no transaction waits on a reader, and a command
// that is killed leaves no copy behind. The other request is an [Erasure].
type message struct {
	Protocol int    `json:"protocol,omitzero"`
	Want     string `json:"want,omitzero"`
	File     string `json:"file,omitzero"`
	Error    string `json:"error,omitzero"`

	Erasure
	Held []storage.GuildID `json:"held,omitzero"`
}

const (
	protocol     = 1
	wantSnapshot = "snapshot"
	wantErasure  = "erasure"
	maxMessage   = 1 << 16
	maxSnapshots = 3                // So many may exist at once, since each takes the database's room on disk.
	patience     = 10 * time.Second // A message that takes no work may take this long.
)

// Snapshots hands copies of a database in use to other processes of its owner.
type Snapshots struct {
	Erase Eraser // Erase may be nil.

	db       *storage.DB
	folder   string
	listener net.Listener
	log      *slog.Logger
	places   chan struct{}
}

// ListenForSnapshots opens the socket of db, which is open for writing at the path database.
func ListenForSnapshots(db *storage.DB, database string, log *slog.Logger) (*Snapshots, error) {
	s := &Snapshots{db: db, folder: runFolder(database), log: log, places: make(chan struct{}, maxSnapshots)}
	var err error
	if s.listener, err = listen(s.folder); err != nil {
		return nil, err
	}
	return s, nil
}

// Run answers until ctx ends, and then removes the socket and every copy.
func (s *Snapshots) Run(ctx context.Context) {
	context.AfterFunc(ctx, func() { _ = s.listener.Close() })
	var talks sync.WaitGroup
	for ctx.Err() == nil {
		conn, err := s.listener.Accept()
		if err == nil {
			talks.Go(func() { s.talk(ctx, conn) })
		} else if sleep(ctx, time.Second) {
			s.log.Warn("cannot accept on the snapshot socket", "error", err)
		}
	}
	talks.Wait()
	_ = s.listener.Close()
	_ = removeRunFolder(s.folder) // The next start tries again.
}

func (s *Snapshots) talk(ctx context.Context, conn net.Conn) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	out := json.NewEncoder(conn)
	var request message
	_ = conn.SetDeadline(time.Now().Add(patience))
	if out.Encode(message{Protocol: protocol}) != nil || json.NewDecoder(io.LimitReader(conn, maxMessage)).Decode(&request) != nil {
		return
	}
	_ = conn.SetDeadline(time.Time{})
	if request.Want == wantErasure && s.Erase != nil {
		var answer message
		var err error
		if answer.Held, err = s.Erase(ctx, request.Erasure); err != nil {
			answer.Error = err.Error()
		}
		_ = out.Encode(answer)
		return
	}
	if request.Want != wantSnapshot {
		_ = out.Encode(message{Error: "it does not know that request; restart it with this version"})
		return
	}
	select {
	case s.places <- struct{}{}:
		defer func() { <-s.places }()
	default:
		_ = out.Encode(message{Error: fmt.Sprintf("%d other commands are reading it; try again when one has ended", maxSnapshots)})
		return
	}
	go func() {
		_, _ = io.Copy(io.Discard, conn)
		hangUp()
	}()

	f, err := os.CreateTemp(s.folder, snapshotPrefix)
	if err == nil {
		defer os.Remove(f.Name()) //nolint:errcheck // goes with the folder at the latest
		err = errors.Join(s.db.Snapshot(ctx, f), f.Close())
	}
	switch {
	case ctx.Err() != nil:
	case err != nil:
		s.log.Warn("cannot make a snapshot", "error", err)
		_ = out.Encode(message{Error: fmt.Sprintf("cannot copy it to %s: %v", s.folder, err)})
	case out.Encode(message{File: filepath.Base(f.Name())}) == nil:
		<-ctx.Done()
	}
}

// ErrNoSnapshot says that a running bot could not supply a copy, as on a full disk.
var ErrNoSnapshot = errors.New("gave no snapshot")

// A Reading is a database open for reading: the file itself, or a snapshot of it.
type Reading struct {
	*storage.DB
	conn net.Conn // conn keeps the snapshot in being; nil without one.
}

// Live reports whether a running bot supplied the data.
func (r *Reading) Live() bool { return r.conn != nil }

// Close releases the file, or has the snapshot removed.
func (r *Reading) Close() error {
	if r.Live() {
		defer r.conn.Close() //nolint:errcheck // nothing is owed on it
	}
	return r.DB.Close()
}

// Read opens a database for reading, whether or not a bot is using it.
func Read(ctx context.Context, database string) (*Reading, error) {
	db, conn, err := reach(ctx, database, storage.OpenReadOnly)
	if err != nil {
		return nil, err
	} else if conn == nil {
		return &Reading{DB: db}, nil
	}
	answer, err := exchange(ctx, conn, message{Want: wantSnapshot})
	if err == nil {
		db, err = storage.OpenReadOnly(filepath.Join(runFolder(database), filepath.Base(answer.File)))
	} else {
		err = fmt.Errorf("the bot that is using %s %w: %w", database, ErrNoSnapshot, err)
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return &Reading{DB: db, conn: conn}, nil
}

// reach connects to the bot that is using a database or, if there is none, opens the file.
func reach(ctx context.Context, database string, open func(string) (*storage.DB, error)) (*storage.DB, net.Conn, error) {
	folder := runFolder(database)
	if conn, err := dial(ctx, folder); err == nil {
		return nil, conn, nil
	}
	db, openErr := open(database)
	if !errors.Is(openErr, storage.ErrLocked) {
		return db, nil, openErr
	}
	// A bot that was just starting has had time to listen.
	conn, err := dial(ctx, folder)
	if err != nil {
		return nil, nil, fmt.Errorf("%w, and no bot answers in %s; see its log, or stop it", openErr, folder)
	}
	return nil, conn, nil
}

func exchange(ctx context.Context, conn net.Conn, request message) (answer message, err error) {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	in := json.NewDecoder(io.LimitReader(conn, maxMessage))
	var greeting message
	_ = conn.SetDeadline(time.Now().Add(patience))
	if err = in.Decode(&greeting); err == nil && greeting.Protocol != protocol {
		return answer, errors.New("it is another version; restart it with this one")
	}
	_ = conn.SetDeadline(time.Time{})
	if err == nil {
		err = json.NewEncoder(conn).Encode(request)
	}
	if err == nil {
		err = in.Decode(&answer)
	}
	switch {
	case ctx.Err() != nil:
		return answer, ctx.Err()
	case errors.Is(err, os.ErrDeadlineExceeded):
		return answer, fmt.Errorf("it did not answer in %v", patience)
	case err != nil:
		return answer, errors.New("it hung up, perhaps to stop; try again")
	case answer.Error != "":
		return answer, errors.New(answer.Error)
	}
	return answer, nil
}

// sleep waits for d, and reports whether ctx lasted that long.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
