package hiera

import (
	"path"
	"strings"

	"github.com/purser-iac/purser/internal/source"
)

// readerOf returns the reader for a file of data. A file that is named after the node is not kept for other compiles,
// or the memory of a fleet would grow with each node.
func (h *Hiera) readerOf(file string) *source.Reader {
	if !h.isNamedAfterNode(file) {
		return h.options.Files
	}
	if h.own == nil {
		h.own = h.options.Files.Passing()
	}
	h.options.Files.Touch(file)
	return h.own
}

func (h *Hiera) isNamedAfterNode(file string) bool {
	host, _, _ := strings.Cut(h.options.Node, ".")
	folder, name := path.Split(strings.TrimSuffix(file, path.Ext(file)))
	parent := path.Base(folder)
	return host != "" && (name == h.options.Node || name == host || parent == h.options.Node || parent == host)
}
