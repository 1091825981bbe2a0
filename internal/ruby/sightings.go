package ruby

const (
	// Patience is how often at most work is done on one input before it is recorded.
	Patience = 24
	// effortOfKeeping is what it costs to record work and to have the collector visit it in every round, in calls of methods.
	effortOfKeeping = 400
	// sightingRoom bounds the inputs that are watched at once. Most belong to one node, and soon give way to others.
	sightingRoom = 1 << 14
)

// A sighting is work that has been done, but not yet often enough to be recorded.
type sighting struct {
	code   uint32
	runs   uint16
	effort uint16
}

// sightingOf gives a new one the place of the less seen of two neighbours.
func (k *keeper) sightingOf(code uint64) *sighting {
	s, other, mark := &k.sightings[code%sightingRoom], &k.sightings[code%sightingRoom^1], uint32(code>>32)
	if s.code != mark && (other.code == mark || other.runs < s.runs) {
		s = other
	}
	if s.code != mark {
		*s = sighting{code: mark}
	}
	return s
}

// isDue reports whether work is to be recorded now: without an input the second time, since it is then a file that the
// next node is likely to load too, and otherwise once running it over and over has cost as much as keeping it would.
func (k *keeper) isDue(memory *Memory, input *Input, code uint64) bool {
	if len(input.spelt) == 0 {
		return memory.hasRun
	}
	s := k.sightingOf(code)
	if s.runs < 2 || s.effort < effortOfKeeping {
		return false
	}
	*s = sighting{}
	return true
}

// watch runs work that is not due.
func (k *keeper) watch(memory *Memory, code uint64, run func() (Value, error)) (Value, error) {
	const overhead = effortOfKeeping/Patience + 1
	before := k.in.invocations
	result, err := run()
	s := k.sightingOf(code)
	s.effort += uint16(min(overhead+k.in.invocations-before, effortOfKeeping))
	s.runs++
	memory.hasRun = true
	return result, err
}
