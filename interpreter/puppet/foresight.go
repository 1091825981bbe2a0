package puppet

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/rubyapi"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/usage"
)

// worthACore is the size from which a file is parsed on another core. Waking that core, and fetching the tree from its
// cache, costs more than parsing a smaller one.
const worthACore = 12 << 10

// foresight parses, on an idle core, the large files that a definition is about to ask for. It follows only code that runs
// whatever the node, so it wastes next to nothing. All that it does is fill the store: what a compile reads, records and
// fails on stays the same.
type foresight struct {
	compiles atomic.Int32 // that are running

	lock    sync.Mutex
	waiting []func()
	running bool
}

// foresee is told of a definition that is being evaluated.
func (e *Environment) foresee(d *definition, watch *usage.Recorder) {
	if !d.foreseen.Load() && !d.foreseen.Swap(true) && int(e.foresight.compiles.Load()) < runtime.GOMAXPROCS(0) {
		scout{e, e.store.Reader(), watch}.visitDefinition(d)
	}
}

func (f *foresight) handOver(task func()) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.waiting = append(f.waiting, task); !f.running {
		f.running = true
		go f.work()
	}
}

func (f *foresight) work() {
	defer func() { _ = recover() }()
	slab.GrowStack()
	for task := f.next(); task != nil; task = f.next() {
		task()
	}
}

// next returns nil when there is no more to do.
func (f *foresight) next() (task func()) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if f.running = len(f.waiting) > 0 && f.compiles.Load() > 0; f.running {
		task, f.waiting = f.waiting[0], f.waiting[1:]
	}
	return task
}

// A scout looks for large files, and parses the small manifests on its way to them. It drops every error: the compile
// will meet it too.
type scout struct {
	env   *Environment
	files *source.Reader
	watch *usage.Recorder // of the compile, on whose core it runs; else nil
}

// handsOver has another core parse a file, if that is worth it.
func (s scout) handsOver(file string, parse func(scout)) bool {
	if s.files.Kind(file) != source.File || s.files.IsParsed(file) {
		return false
	}
	if text, _ := s.files.Read(file); len(text) < worthACore {
		return false
	}
	s.env.foresight.handOver(func() { parse(scout{env: s.env, files: s.env.store.Reader()}) })
	return true
}

func (s scout) visitDefinition(d *definition) {
	if d.parent != "" {
		s.manifests(d.parent)
	}
	if d.routine.Body != nil {
		s.visit(d.routine.Body)
	}
}

func (s scout) visit(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.If, *syntax.Case, *syntax.Selector, *syntax.Binary, *syntax.Lambda, *syntax.Class, *syntax.Function:
		return
	case *syntax.Call:
		s.visitCall(e)
	case *syntax.Resource:
		s.visitResource(e)
	}
	syntax.EachChild(e, s.visit)
}

func (s scout) visitCall(e *syntax.Call) {
	for _, arg := range e.Args {
		switch name := literalText(arg); {
		case name == "":
		case e.Name == "include" || e.Name == "contain" || e.Name == "require":
			s.manifests(plainName(name))
		case e.Name == "template":
			moduleName, file, _ := strings.Cut(name, "/")
			if module, _ := s.env.layout.Module(s.files, moduleName); module != nil {
				file = module.Path + "/templates/" + file
				s.handsOver(file, func(s scout) { _, _ = rubyapi.ReadTemplate(s.files, file) })
			}
		}
	}
}

func (s scout) visitResource(e *syntax.Resource) {
	name := plainName(literalText(e.Type))
	switch _, isNative := s.env.options.ResourceTypes.Get(name); {
	case name == "" || isNative && !isBundledType(name):
	case name == "class":
		for i := range e.Bodies {
			s.manifests(plainName(literalText(e.Bodies[i].Title)))
		}
	case strings.Contains(name, ":") || s.rubyType(name) == "":
		s.manifests(name)
	}
}

func (s scout) rubyType(name string) (file string) {
	if file = s.env.layout.Holder(s.files, layout.RubyTypes, name+".rb"); file != "" {
		s.handsOver(file, func(s scout) { _, _ = ruby.ReadProgram(s.files, file) })
	}
	return file
}

// manifests parses the files of a class or defined type, and goes on into it.
func (s scout) manifests(name string) {
	moduleName, _, _ := strings.Cut(name, "::")
	module, _ := s.env.layout.Module(s.files, moduleName)
	if module == nil || !isQualifiedName(name) || s.env.ignores(name) || s.env.foresight.compiles.Load() == 0 {
		return
	}
	for _, file := range module.Manifests(name) {
		if s.handsOver(file, func(s scout) {
			_, _ = s.env.readManifest(s.files, file, module, nil)
			s.manifests(name)
		}) {
			return
		}
		if s.files.Kind(file) != source.File {
			continue
		}
		parsed, err := s.env.readManifest(s.files, file, module, s.watch)
		for i := 0; err == nil && i < len(parsed.definitions); i++ {
			if d := parsed.definitions[i]; d.name == name && d.routine != nil {
				if !d.foreseen.Swap(true) {
					s.visitDefinition(d)
				}
				return
			}
		}
	}
}

// literalText returns the text of a string or a bare word, and else "".
func literalText(e syntax.Expr) (text string) {
	if literal, ok := e.(*syntax.Literal); ok {
		text, _ = value.Text(literal.Value)
	}
	return text
}
