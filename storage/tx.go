package storage

import (
	"encoding/binary"
	"sync"

	bolt "go.etcd.io/bbolt"
)

// A Tx is one server's records, for the length of one action. It opens the tables of the game itself, and
// hands out those of each feature as a value of their own type, from which no other table can be reached.
//
// Its methods return no errors. The first failure is remembered and becomes the
// result of the action, whatever that goes on to do.
type Tx struct{ GameTables }

// GameTables are the tables of a server's days, players, queue, standings and outbox.
type GameTables struct{ *scope }

// View runs read on a snapshot of one server's records.
func (db *DB) View(guild GuildID, read func(*Tx) error) error {
	return db.view(func(btx *bolt.Tx) error { return begin(btx, &db.flaws).run(guild, read) })
}

// Guilds lists the servers that have records, in order. It leaves out [BotScope] and [PersonalScope].
func (db *DB) Guilds() ([]GuildID, error) {
	var guilds []GuildID
	err := db.view(func(btx *bolt.Tx) error {
		return btx.Bucket([]byte(serversBucket)).ForEachBucket(func(k []byte) error {
			if guild := GuildID(binary.BigEndian.Uint64(k)); guild.IsServer() {
				guilds = append(guilds, guild)
			}
			return nil
		})
	})
	return guilds, err
}

// Guild names the scope of the action.
func (tx *Tx) Guild() GuildID { return tx.guild }

// Other opens another server's records within the same action. It reports false for one that is shut off.
func (tx *Tx) Other(guild GuildID) (*Tx, bool) {
	if tx.isShutOff(guild) {
		return nil, false
	}
	return &Tx{GameTables{tx.enter(guild)}}, true
}

// Empty reports whether the server has no records.
func (tx *Tx) Empty() bool { return tx.root == nil }

// Erase removes every record of the server.
func (tx *Tx) Erase() {
	if tx.root == nil {
		return
	}
	tx.writes++
	tx.weigh(-tx.root.Sequence()-seedOf(tx.guild, "").weight(), tx.servers)
	tx.root, tx.opened = nil, nil
	tx.fail(tx.servers.DeleteBucket(key64(tx.guild)))
}

// A transaction is one of bbolt's. The actions of a commit share it, and run one after the other.
type transaction struct {
	servers *bolt.Bucket
	flaws   *sync.Map // The flaws are the first of each scope, by GuildID.
	scopes  map[GuildID]*scope
	writes  int
	active  []PlayerID // The running action has stored something in these players' own records.
	err     error      // This is the first failure of the action that is running.
}

func begin(btx *bolt.Tx, flaws *sync.Map) *transaction {
	return &transaction{servers: btx.Bucket([]byte(serversBucket)), flaws: flaws, scopes: map[GuildID]*scope{}}
}

// run runs one action.
func (t *transaction) run(guild GuildID, action func(*Tx) error) error {
	t.err, t.active = nil, nil
	tx := &Tx{GameTables{t.enter(guild)}}
	if t.err != nil {
		return t.err
	}
	err := guard(func() error { return action(tx) })
	if t.err != nil {
		return t.err
	}
	return err
}

// enter opens a scope. One that is shut off fails the action, and seems empty to it.
func (t *transaction) enter(guild GuildID) *scope {
	if f, shut := t.flaws.Load(guild); shut {
		t.fail(f.(flaw))
		return &scope{transaction: t, guild: guild}
	}
	if t.scopes[guild] == nil {
		t.scopes[guild] = &scope{transaction: t, guild: guild, root: t.servers.Bucket(key64(guild))}
	}
	return t.scopes[guild]
}

func (t *transaction) isShutOff(guild GuildID) bool {
	_, shut := t.flaws.Load(guild)
	return shut
}

// fail remembers err, unless it is nil or the action has failed already.
func (t *transaction) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// ok is fail, and reports whether err is nil.
func (t *transaction) ok(err error) bool {
	t.fail(err)
	return err == nil
}
