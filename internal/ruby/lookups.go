package ruby

import "github.com/purser-iac/purser/internal/ruby/syntax"

const (
	methodCacheSize   = 2048
	constantCacheSize = 512
	// nameGroups is how many groups names fall into by their hash. A change to one name drops the answers for its group.
	nameGroups = 2048
)

// lookups remembers what the names of methods and constants have meant. No work that is being recorded may use it.
type lookups struct {
	methods   [methodCacheSize]methodEntry
	constants [constantCacheSize]constantEntry

	// An entry holds if it was made no earlier than the last change to its group.
	clock     uint32
	changedAt [nameGroups]uint32
	// ofLibraries are the groups in which an answer has depended on whether a library is loaded.
	ofLibraries []uint32
	isOfLibrary [nameGroups]bool
}

// A methodEntry is what a name meant in the class with an id.
type methodEntry struct {
	Callable
	name   string
	hash   uint32
	class  uint32
	madeAt uint32
}

// A constantEntry is what a name meant within a nesting, or else after an owner.
type constantEntry struct {
	node    *syntax.Constant
	nesting *nesting
	owner   *Class
	value   Value
	hash    uint32
	madeAt  uint32
}

func (l *lookups) holds(hash, madeAt uint32) bool { return madeAt >= l.changedAt[hash%nameGroups] }

// forget must follow a change to a method or a constant, of whichever class.
func (l *lookups) forget(hash uint32) {
	l.clock++
	l.changedAt[hash%nameGroups] = l.clock
}

func (l *lookups) forgetAll() {
	l.clock++
	for group := range l.changedAt {
		l.changedAt[group] = l.clock
	}
}

func (l *lookups) dependsOnLibrary(hash uint32) {
	if group := hash % nameGroups; !l.isOfLibrary[group] {
		l.isOfLibrary[group], l.ofLibraries = true, append(l.ofLibraries, group)
	}
}

// forgetLibraries must follow a change to which libraries are loaded.
func (l *lookups) forgetLibraries() {
	for _, group := range l.ofLibraries {
		l.forget(group)
	}
}

// letGo drops the entries that may hold on to a compile that has ended, and whose changes have been forgotten.
func (l *lookups) letGo() {
	for i := range l.methods {
		entry := &l.methods[i]
		if entry.method != nil && (entry.owner.object.kept == notKept || !l.holds(entry.hash, entry.madeAt)) {
			*entry = methodEntry{}
		}
	}
	for i := range l.constants {
		entry := &l.constants[i]
		if entry.node != nil && !entry.isKept(l) {
			*entry = constantEntry{}
		}
	}
}

func (entry *constantEntry) isKept(l *lookups) bool {
	for n := entry.nesting; n != nil; n = n.outer {
		if n.class.object.kept == notKept {
			return false
		}
	}
	return l.holds(entry.hash, entry.madeAt) && (entry.owner == nil || entry.owner.object.kept != notKept)
}
