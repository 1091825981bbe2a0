package source

import "slices"

// A numberSet keeps numbers in order of first use.
type numberSet struct {
	list []int32
	// bits has one for each number, once the list is long. Most readers are for one finding, and touch a few paths.
	bits []uint64
}

func (s *numberSet) add(number int32) {
	const longestScanned = 16
	if len(s.list) < longestScanned && slices.Contains(s.list, number) || len(s.list) >= longestScanned && !s.mark(number) {
		return
	}
	if s.list = append(s.list, number); len(s.list) == longestScanned {
		for _, earlier := range s.list {
			s.mark(earlier)
		}
	}
}

func (s *numberSet) mark(number int32) (isNew bool) {
	word, bit := int(number>>6), uint64(1)<<(number&63)
	if word >= len(s.bits) {
		s.bits = append(s.bits, make([]uint64, word+1-len(s.bits))...)
	}
	isNew = s.bits[word]&bit == 0
	s.bits[word] |= bit
	return isNew
}

// A numbered is what a reader can record in one step: a path, or else a group of other numbers.
type numbered struct {
	path  string
	group []int32
}

// number must be called with the lock held.
func (s *Store) number(what numbered) int32 {
	s.numbered = append(s.numbered, what)
	return int32(len(s.numbered) - 1)
}

// Paths are what an answer that is kept across compiles came from. Touching them costs the same however many they are.
type Paths struct {
	store  *Store
	number int32
}

// Paths returns what has been read or sought so far, for other readers to touch. The store keeps it for good.
func (r *Reader) Paths() Paths {
	if len(r.touched.list) == 1 { // which needs no group
		return Paths{r.store, r.touched.list[0]}
	}
	r.store.lock.Lock()
	defer r.store.lock.Unlock()
	return Paths{r.store, r.store.number(numbered{group: slices.Clip(r.touched.list)})}
}

// TouchAll is [Reader.Touch] for each of the paths.
func (r *Reader) TouchAll(paths Paths) {
	if paths.store == r.store {
		r.touch(paths.number)
	} else if paths.store != nil {
		for _, file := range paths.store.spell([]int32{paths.number}) {
			r.Touch(file)
		}
	}
}

func (r *Reader) touch(number int32) {
	if r.touched.add(number); r.tracing {
		r.trace.numbers = append(r.trace.numbers, number)
	}
}

// A Trace is what a reader has touched in some span of time, whether or not it had before.
type Trace struct{ numbers []int32 }

// Trace starts or stops adding to the reader's trace.
func (r *Reader) Trace(on bool) { r.tracing = on }

// TakeTrace returns the trace so far, if there is one, and begins anew.
func (r *Reader) TakeTrace() (Trace, bool) {
	taken := r.trace
	r.trace = Trace{}
	return taken, taken.numbers != nil
}

// Retrace touches the paths of a trace from another reader of the same store.
func (r *Reader) Retrace(trace Trace) {
	for _, number := range trace.numbers {
		r.touch(number)
	}
}

// Touched returns the paths that were read or sought, in order of first use.
func (r *Reader) Touched() []string { return r.store.spell(r.touched.list) }

// spell returns the paths that numbers stand for, each once.
func (s *Store) spell(numbers []int32) (files []string) {
	if len(numbers) == 0 {
		return nil
	}
	s.lock.Lock()
	all := s.numbered // which is only added to
	s.lock.Unlock()
	var seen numberSet
	var visit func(numbers []int32)
	visit = func(numbers []int32) {
		for _, number := range numbers {
			switch what := &all[number]; {
			case !seen.mark(number):
			case what.path != "":
				files = append(files, what.path)
			default:
				visit(what.group)
			}
		}
	}
	files = make([]string, 0, 2*len(numbers))
	visit(numbers)
	return files
}
