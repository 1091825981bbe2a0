package ruby

import (
	"hash/maphash"
	"time"

	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/internal/source"
)

const (
	// largestKeep bounds what an interpreter keeps, in values and steps, each of some tens of bytes.
	// Work with an input may have a part of that: more of it keeps coming, and most is soon of no use.
	largestKeep, largestInputKeep = 1 << 18, 1 << 16
	// lastOrder leaves a compile ample room before the counters wrap.
	lastOrder = 1 << 30
)

// A keeper is what an interpreter needs to serve many compiles.
type keeper struct {
	in       *Interpreter
	isBanned func(work string) bool
	files    *source.Reader // of the compile

	memories        map[workKey]*Memory
	seed            maphash.Seed
	histories       map[uint64]*history // by the code of their work and input
	sightings       [sightingRoom]sighting
	answer          Input // room for comparing
	size, inputSize int
	yard            slab.Yard

	level
	tape recording // of the works under way
	// clock counts recordings, and the moments at which a kept $~ became unknown, of which staleBefore is the last.
	clock, staleBefore uint32
	doubts             int // counts the calls of Unrepeatable
	asking             bool

	journal
	holdings
}

// A level is the innermost work under way.
type level struct {
	recording bool
	began     uint32
	// setMatch is true once it has set $~ in a kept frame.
	setMatch bool
}

// KeepWork makes a new interpreter keep work for later compiles, but for that with a banned name.
// All of its hosts must have the same files and load path.
func (in *Interpreter) KeepWork(isBanned func(work string) bool) {
	k := &keeper{
		in: in, isBanned: isBanned, memories: map[workKey]*Memory{}, histories: map[uint64]*history{}, seed: maphash.MakeSeed(),
		journal:  journal{names: map[string]*slot{}, libraries: make([]slot, len(in.loaded))},
		holdings: holdings{owners: []string{notKept: "", builtIn: ""}, values: valueOwners{owners: map[Value]owner{}}},
	}
	in.main.class = in.newSingleton(in.main, in.main.class)
	in.main.kept, in.main.class.object.kept = builtIn, builtIn
	for _, class := range in.builtins {
		for ; class != nil; class = class.object.class {
			class.object.kept = builtIn
		}
	}
	in.keeper = k
	in.Resume(in.Host)
}

// Resume begins the next compile after [Interpreter.Rewind].
func (in *Interpreter) Resume(host Host) {
	in.Host = host.withDefaults()
	in.keeper.files, in.slabs = in.Host.Files, newSlabs(&in.keeper.yard)
	now := in.Host.Now
	in.Host.Now = func() time.Time {
		in.Unrepeatable()
		return now()
	}
}

// Yard returns memory that [Interpreter.Rewind] takes back, or nil. Work that is being recorded must have none of it.
func (in *Interpreter) Yard() *slab.Yard {
	if in.keeper == nil {
		return nil
	}
	return &in.keeper.yard
}

// Rewind ends a compile after [Interpreter.Close], and reports whether the interpreter can serve another. If so,
// the objects and exceptions of this one must not be used again.
func (in *Interpreter) Rewind() bool {
	k := in.keeper
	if k == nil || k.breached || k.isBusy() || k.isFull() {
		return false
	}
	k.undo()
	k.forgetMatches()
	k.files, in.Host = nil, Host{}
	clear(in.loaded)
	clear(in.visiting[:cap(in.visiting)])
	in.main.ivars, in.extras, in.states, in.ids = nil, nil, nil, nil
	in.frame.match, in.frame.visibility, in.frame.hasVisibility, in.frame.captured = nil, Public, false, false
	in.spare, in.spareJump, in.runNesting, in.slabs = nil, nil, nil, slabSet{}
	in.patched, in.hooked = false, false
	in.lookups.forgetLibraries()
	in.lookups.letGo()
	k.yard.Reclaim()
	return true
}

// isBusy is true after a panic has left work unfinished.
func (k *keeper) isBusy() bool {
	return k.recording || k.asking || k.in.depth != 0 || k.in.frame.scope != nil || len(k.in.visiting) > 0
}

func (k *keeper) isFull() bool {
	return k.size > largestKeep || k.inputSize > largestInputKeep ||
		max(k.in.order, k.in.revision, k.in.lookups.clock, k.clock) > lastOrder
}

// The blocks of a file share its $~, so nearly every match that they make changes a kept frame. That does no harm as
// long as each is read only by the work that made it.

func (k *keeper) noteMatch(home *frame) {
	if k.recording && !k.setMatch {
		k.setMatch = true
		k.tape.acts = append(k.tape.acts, &change{redo: k.forgetMatches})
	}
	home.matchedAt = k.clock
}

func (k *keeper) checkMatch(home *frame) {
	if home.matchedAt < k.staleBefore || home.matchedAt == 0 {
		_ = k.breach(home.kept) // the compile's end tells
	} else if home.matchedAt < k.began {
		k.in.Unrepeatable()
	}
}

func (k *keeper) forgetMatches() {
	k.clock++
	k.staleBefore = k.clock
}
