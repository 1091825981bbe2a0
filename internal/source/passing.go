package source

// Passing returns a reader of the same files that shares and records nothing, so that what it reads is forgotten with it.
// It is for files that only one compile will want.
func (r *Reader) Passing() *Reader {
	return (&Store{root: r.store.root, given: r.store.given, disk: r.store.disk}).Reader()
}
