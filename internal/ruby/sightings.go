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

// sightingOf takes the place of any other sighting with a like code.
func (k *keeper) sightingOf(code uint64) *sighting {
	s := &k.sightings[code%sightingRoom]
	if s.code != uint32(code>>32) {
		*s = sighting{code: uint32(code >> 32)}
	}
	return s
}

// isWorthKeeping reports whether doing the work over and over has by now cost as much as keeping it would.
// Work without an input is a file, which the next node is likely to load too.
func (s *sighting) isWorthKeeping(hasInput bool) bool {
	if !hasInput {
		return s.runs > 0
	}
	return s.runs >= Patience || s.runs > 1 && s.effort >= effortOfKeeping
}

func (k *keeper) watch(code uint64, run func() (Value, error)) (Value, error) {
	before := k.in.invocations
	result, err := run()
	s := k.sightingOf(code)
	const overhead = effortOfKeeping / Patience
	s.runs++
	s.effort += uint16(min(overhead+k.in.invocations-before, effortOfKeeping))
	return result, err
}
