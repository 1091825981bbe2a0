package ruby

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// An interpreter that serves many compiles in turn need not do the same work for each. [Interpreter.Reuse] records
// what a piece of work reads and changes, and a later compile in which all of that reads the same has the changes made
// for it and gets the same result. Three rules make that as good as running it:
//
//   - All that differs between compiles is behind a name (journal.go), behind [Interpreter.Given], or makes the work
//     [Interpreter.Unrepeatable].
//   - What kept work has made is never changed (kept.go), but for its classes, whose changes have names.
//   - [Interpreter.Rewind] takes back every change, so each compile starts as in a new interpreter.

const (
	// mostVariants bounds the recordings of one work, which differ in what they read.
	mostVariants = 16
	// freeTries is how often recording may fail before it is tried only now and then.
	freeTries = 3
)

// A Work says what a call of [Interpreter.Reuse] does.
type Work struct {
	// Name is what is given up if something that the work made has to change: see [Interpreter.Breach].
	Name string
	// Of tells apart works of one name. It is a class that is kept, or a Go value that compiles share.
	Of any
}

type workKey struct {
	Work
	phase string
}

// A Memory is where the runs of one work are found, by their input.
type Memory struct {
	name   string
	salt   uint64
	hasRun bool
}

// A history is what has become of a work so far.
type history struct {
	of               *Memory
	input            string
	variants         []*recording
	misses, failures uint
}

// A recording is one run of a work.
type recording struct {
	// reads begin with the watched, whose slots had ever been changed when keeper.novelties was watchedAsOf.
	reads                []read
	watched, watchedAsOf int
	// questions report whether the compile answers as it did. Each is asked only if the work would have come to it.
	questions []func() bool
	acts      []*change
	result    Value
}

// Reuse returns what run does, which it may have returned for an earlier compile. The caller must not change that.
// Beside the work, run may depend only on the interpreter, and on what it asks through [Interpreter.Given].
func (in *Interpreter) Reuse(work Work, run func() (Value, error)) (Value, error) {
	return in.ReuseOn(in.MemoryOf(work), &Input{}, run)
}

// MemoryOf returns nil for work that cannot be reused. Otherwise the result is the same for the host's present phase.
func (in *Interpreter) MemoryOf(work Work) *Memory {
	k, key := in.keeper, workKey{work, in.Host.Phase}
	if class, ok := work.Of.(*Class); k == nil || ok && !in.IsKept(class) {
		return nil
	}
	if k.memories[key] == nil {
		k.memories[key] = &Memory{name: work.Name, salt: maphash.Comparable(k.seed, len(k.memories))}
		k.size++
	}
	return k.memories[key]
}

// ReuseOn is [Interpreter.Reuse] for work that also depends on an input, which it must copy or borrow:
// see [Interpreter.Copy] and [Interpreter.Lend].
func (in *Interpreter) ReuseOn(memory *Memory, input *Input, run func() (Value, error)) (Value, error) {
	k := in.keeper
	if memory == nil || input.odd || k.asking || in.patched || in.hooked || in.handling != nil {
		return run()
	}
	code := memory.salt ^ maphash.Bytes(k.seed, input.spelt)
	h := k.histories[code]
	switch {
	case h == nil && !k.recording && !k.isDue(memory, input, code):
		return k.watch(memory, code, run)
	case h == nil:
		h = &history{of: memory, input: string(input.spelt)}
		k.histories[code] = h
		k.size += 1 + len(h.input)/bytesOfValue
	case h.of != memory || h.input != string(input.spelt):
		return run()
	}
	for _, variant := range h.variants {
		if k.holds(variant) {
			k.replay(variant)
			return variant.result, nil
		}
	}
	h.misses++
	if len(h.variants) == mostVariants || h.failures >= freeTries && bits.OnesCount(h.misses) != 1 {
		return run()
	}
	if k.isBanned(memory.name) {
		h.failures = freeTries
		in.Unrepeatable()
		return run()
	}
	before := k.size
	result, err := k.record(h, memory.name, run)
	if h.input != "" {
		k.inputSize += k.size - before
	}
	return result, err
}

// holds reports whether running a work now would go as it did.
func (k *keeper) holds(r *recording) bool {
	if !k.readsStand(r) {
		return false
	}
	if len(r.questions) == 0 {
		return true
	}
	changes, same := k.changes, true
	k.ask(func() {
		for i := 0; same && i < len(r.questions); i++ {
			same = r.questions[i]()
		}
	})
	return same && (changes == k.changes || k.readsStand(r))
}

func (k *keeper) replay(r *recording) {
	for _, act := range r.acts {
		k.enter(act)
		act.redo()
	}
	if k.recording {
		k.tape.reads = append(k.tape.reads, r.reads...)
		k.tape.questions = append(k.tape.questions, r.questions...)
		k.tape.acts = append(k.tape.acts, r.acts...)
	}
}

// record runs a work, and adds it to its history if it can be repeated. Work within work is on the same tape, so
// the outer may be kept where the inner alone cannot.
func (k *keeper) record(h *history, name string, run func() (Value, error)) (Value, error) {
	in := k.in
	k.notePaths()
	outer, start, doubts, slabs := k.level, k.tape, k.doubts, in.slabs
	k.clock++
	k.level = level{recording: true, began: k.clock}
	// What is kept must share no block of memory with what is not.
	in.slabs, in.spare, in.spareJump = newSlabs(nil), nil, nil
	k.files.Trace(true)
	k.note(&k.mixins)

	result, err := run()

	k.notePaths()
	k.files.Trace(outer.recording)
	own := recording{
		reads: k.tape.reads[len(start.reads):], questions: k.tape.questions[len(start.questions):],
		acts: k.tape.acts[len(start.acts):], result: result,
	}
	if err == nil && k.doubts == doubts && !in.patched && !in.hooked && k.finish(&own, name) {
		h.variants, h.failures = append(h.variants, &own), 0
	} else {
		h.failures++
	}
	k.level, in.slabs, in.spare, in.spareJump = outer, slabs, nil, nil
	if !k.recording {
		k.tape = recording{}
		k.takeBackLoans()
	}
	return result, err
}

// finish reports whether a run read only kept things and made only what can be kept, and then keeps it.
func (k *keeper) finish(r *recording, name string) bool {
	made := make(map[*change]bool, len(r.acts))
	roots := k.newCensus()
	for _, act := range r.acts {
		made[act] = true
		if !act.kept {
			roots.addChange(act)
		}
	}
	roots.add(r.result)
	var reads []read
	for _, one := range r.reads {
		switch {
		case made[one.saw] || slices.Contains(reads, one):
		case one.saw != nil && !one.saw.kept:
			return false
		default:
			reads = append(reads, one)
		}
	}
	if !k.keep(roots, name) {
		return false
	}
	for _, act := range r.acts {
		act.kept = true
	}
	r.reads, r.questions, r.acts = slices.Clone(reads), slices.Clone(r.questions), slices.Clone(r.acts)
	k.size += len(r.reads)/4 + len(r.questions) + len(r.acts)
	return true
}

// Recording reports whether work is under way that a later compile may reuse.
func (in *Interpreter) Recording() bool { return in.keeper != nil && in.keeper.recording }

// Unrepeatable says that the work under way has read or changed something of its compile that is not recorded.
func (in *Interpreter) Unrepeatable() {
	if in.keeper != nil {
		in.keeper.doubts++
	}
}

// Depend makes the work under way hold only for a compile in which same reports true. It must do to the compile just
// what asking did, and refer to no compile but through the interpreter.
func (in *Interpreter) Depend(same func() bool) {
	if k := in.keeper; in.Recording() {
		k.notePaths()
		k.tape.questions = append(k.tape.questions, same)
	}
}

// Ask runs a question to the compile for the first time. The caller then says what its work depends on.
func (in *Interpreter) Ask(question func()) {
	if !in.Recording() {
		question()
		return
	}
	changes := in.keeper.changes
	if in.keeper.ask(question); changes != in.keeper.changes {
		in.Unrepeatable()
	}
}

// Effect does something to the compile, now and whenever the work under way is reused. Nothing that the work asks
// may depend on it.
func (in *Interpreter) Effect(do func()) {
	if in.Recording() {
		in.keeper.tape.acts = append(in.keeper.tape.acts, &change{redo: do})
	}
	do()
}

// ask runs questions, which read files for themselves.
func (k *keeper) ask(questions func()) {
	k.notePaths()
	k.asking = true
	k.files.Trace(false)
	questions()
	k.files.Trace(k.recording)
	k.asking = false
}

// notePaths puts on the tape the files that have been read or sought, for a later compile to list as its own.
func (k *keeper) notePaths() {
	if paths, touched := k.files.TakeTrace(); touched {
		k.tape.questions = append(k.tape.questions, func() bool {
			k.files.Retrace(paths)
			return true
		})
	}
}
