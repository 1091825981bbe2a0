// Package fileserver finds what Puppet's file server would send for a puppet:/// source.
//
// It never gives a path outside the module that a source names, by ".." or by a symbolic link.
package fileserver

import (
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/suggest"
)

const maxLinks = 40

// A Server serves the modules of one environment.
type Server struct {
	Files *source.Reader
	// ModuleFolder returns where a module is, if there is one of that name.
	ModuleFolder func(name string) (string, bool)
}

// An Outcome is what becomes of one source.
type Outcome uint8

// The outcomes.
const (
	// Elsewhere is what only the node or a real server can tell: a local path, a URL, a mount of fileserver.conf.
	Elsewhere Outcome = iota
	Found
	Missing
)

// A Target is where one source leads.
type Target struct {
	URL     string
	Outcome Outcome
	// Module is the one that the source names, if it names one.
	Module string
	// Problem says why it is Missing.
	Problem string

	root, sought string
}

// Resolve follows a source attribute, which is one source or a list. It returns the targets in the order in which
// the agent tries them, as far as the first that is not Missing; with all set, it goes on after one that is Found.
func (s Server) Resolve(attribute value.Value, all bool) []Target {
	var targets []Target
	for _, item := range value.Flatten(attribute) {
		url, _ := value.Text(item)
		target := s.find(url)
		if targets = append(targets, target); target.Outcome == Elsewhere || target.Outcome == Found && !all {
			break
		}
	}
	return targets
}

func (s Server) find(url string) Target {
	target := Target{URL: url}
	rest, isPuppet := strings.CutPrefix(url, "puppet:/")
	if !isPuppet {
		return target
	}
	host := ""
	if afterSlashes, hasHost := strings.CutPrefix(rest, "/"); hasHost {
		host, rest, _ = strings.Cut(afterSlashes, "/")
	}
	rest, _, _ = strings.Cut(rest, "?")
	mount, rest, _ := strings.Cut(rest, "/")
	module, inside, _ := strings.Cut(rest, "/")
	switch {
	case host == "modules":
		target.Problem = "with two slashes, 'modules' is the name of a server"
	case mount == "modules":
		s.inModule(&target, module, "files", inside)
	case mount == "scripts" || mount == "tasks":
		s.inModule(&target, module, mount, inside)
	default:
		if _, isModule := s.ModuleFolder(mount); isModule && mount != "plugins" && mount != "pluginfacts" && mount != "locales" {
			target.Problem = "the files of the module " + mount + " are under puppet:///modules/" + mount
		}
	}
	if target.Problem != "" && (host == "" || host == "modules") { // another server may have other modules
		target.Outcome = Missing
	}
	return target
}

func (s Server) inModule(target *Target, module, folder, inside string) {
	var found bool
	target.Module = module
	if target.root, found = s.ModuleFolder(module); !found {
		target.Problem = "there is no module '" + module + "'"
		return
	}
	if strings.Contains(inside, "..") && slices.Contains(strings.FieldsFunc(inside, isSeparator), "..") {
		target.Problem = "Puppet refuses a path with '..'"
		return
	}
	relative := path.Join(folder, inside)
	if target.sought = target.root + "/" + relative; s.Files.Kind(target.sought) == source.Missing {
		target.Problem = "the module " + module + " has no " + relative
	} else {
		target.Outcome = Found
	}
}

func isSeparator(c rune) bool { return c == '/' || c == '\\' }

// within follows the symbolic links on a path that starts below root, and returns where it ends unless that is outside root.
func (s Server) within(root, file string) (string, bool) {
	reached, relative, links := root, strings.TrimPrefix(file, root+"/"), 0
	for relative != "" {
		var name string
		name, relative, _ = strings.Cut(relative, "/")
		if name == ".." && reached == root {
			return "", false
		}
		next := path.Join(reached, name)
		if name == ".." || next == reached || !s.Files.IsLink(next) {
			reached = next
			continue
		}
		link, _ := s.Files.LinkTarget(next)
		if links++; links > maxLinks || link == "" || link[0] == '/' || strings.ContainsAny(link, `\:`) {
			return "", false
		}
		relative = link + "/" + relative
	}
	return reached, true
}

// Nearest returns the source that a Missing one may be a slip for, or "".
func (s Server) Nearest(target Target) string {
	name := path.Base(target.sought)
	if target.sought == "" || !strings.HasSuffix(target.URL, name) {
		return ""
	}
	entries, _ := s.Files.List(path.Dir(target.sought)) // no suggestion is no harm
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return strings.TrimSuffix(target.URL, name) + nearest
	}
	return ""
}
