// Package nameset tells in one step that a name is not among a few, which is what most searches of a resource's
// attributes come to.
package nameset

// A Filter has a bit for the length and the ends of each name that was added. The zero Filter is empty.
type Filter uint64

func bitOf(name string) Filter {
	if name == "" {
		return 1
	}
	return 1 << ((len(name) + 5*int(name[0]) + 11*int(name[len(name)-1])) % 64)
}

// Add adds a name.
func (f *Filter) Add(name string) { *f |= bitOf(name) }

// MayHave is true for every name that was added, and for some others.
func (f Filter) MayHave(name string) bool { return f&bitOf(name) != 0 }
