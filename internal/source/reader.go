package source

import "slices"

// A Reader belongs to one compile, and so to one goroutine.
type Reader struct {
	store   *Store
	seen    []uint64 // a bit for the number of each place
	touched []int32  // those numbers, in order
}

// Reader returns a view that has read nothing yet.
func (s *Store) Reader() *Reader { return &Reader{store: s} }

// Read returns the bytes of a file.
func (r *Reader) Read(file string) (string, error) { return r.store.text(r.visit(file)) }

// Kind says what is at a path.
func (r *Reader) Kind(file string) Kind { return r.store.kind(r.visit(file)) }

// List returns the entries of a folder, sorted by name. The caller must not change them.
func (r *Reader) List(folder string) ([]Entry, error) {
	found, err := r.store.list(r.visit(folder))
	return found.entries, err
}

// Touch records that the compile depends on a path, and returns the path cleaned.
// Code that keeps an answer across compiles calls it for each path that the answer came from, or uses [Findings].
func (r *Reader) Touch(file string) string { return r.visit(file).path }

func (r *Reader) visit(file string) *place {
	p := r.store.place(file)
	r.record(p.number)
	return p
}

func (r *Reader) record(number int32) {
	word, bit := int(number>>6), uint64(1)<<(number&63)
	if word >= len(r.seen) {
		r.seen = append(r.seen, make([]uint64, word+1-len(r.seen))...)
	}
	if r.seen[word]&bit == 0 {
		r.seen[word] |= bit
		r.touched = append(r.touched, number)
	}
}

// Paths are what an answer that is kept across compiles came from.
type Paths struct {
	store   *Store
	numbers []int32
}

// Paths returns what has been read or sought so far, for other readers to touch.
func (r *Reader) Paths() Paths { return Paths{r.store, slices.Clip(r.touched)} }

// TouchAll is [Reader.Touch] for each of the paths.
func (r *Reader) TouchAll(paths Paths) {
	if paths.store != r.store {
		for _, file := range paths.list() {
			r.Touch(file)
		}
		return
	}
	for _, number := range paths.numbers {
		r.record(number)
	}
}

// Touched returns the paths that were read or sought, in order of first use.
func (r *Reader) Touched() []string { return r.Paths().list() }

func (p Paths) list() []string {
	if len(p.numbers) == 0 {
		return nil
	}
	files := make([]string, len(p.numbers))
	p.store.lock.Lock()
	paths := p.store.paths // which is only added to
	p.store.lock.Unlock()
	for i, number := range p.numbers {
		files[i] = paths[number]
	}
	return files
}

// A Format parses one kind of file. Its result is shared by every compile, so it must depend only on the
// arguments of Parse and never be changed. Options that affect parsing call for a Format each.
type Format[T any] struct {
	// Name tells this format from every other.
	Name  string
	Parse func(file, text string) (T, error)
}

// Load returns the parsed form of a file, parsing it on the first request in the process.
func (f Format[T]) Load(r *Reader, file string) (T, error) {
	p := r.visit(file)
	parsed, err := p.form(f.Name).get(func() (any, error) {
		text, err := r.store.text(p)
		if err != nil {
			return nil, err
		}
		return f.Parse(p.path, text)
	})
	result, _ := parsed.(T)
	return result, err
}
