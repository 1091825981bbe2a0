package puppet_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/interpreter/puppet"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// The fixtures hold what Puppet answers. These tests are about what purser adds to that.

func environment(site string, namesAndTexts ...string) puppet.Options {
	files := fstest.MapFS{"env/manifests/site.pp": {Data: []byte(site)}}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files["env/"+pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return puppet.Options{Target: "/env", Files: files}
}

func compile(t *testing.T, options puppet.Options) (*catalog.Catalog, *catalog.Error) {
	t.Helper()
	result, err := puppet.Compile(t.Context(), options, puppet.Node{Name: "n1.example.com"})
	failure, ok := errors.AsType[*catalog.Error](err)
	if err != nil && !ok {
		t.Fatal(err)
	}
	return result, failure
}

func place(at catalog.Position) string {
	return fmt.Sprintf("%s:%d", strings.TrimPrefix(at.File, "/env/"), at.Line)
}

func notes(list []catalog.Note) (texts []string) {
	for _, note := range list {
		texts = append(texts, note.Text+" "+place(note.Position))
	}
	return texts
}

func equal(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func TestEveryParameterKnowsItsOrigin(t *testing.T) {
	result, failure := compile(t, environment(`File { owner => root }
		class web($port, $user = www, $root = '/') {}
		class { web: root => '/srv' }
		file { '/a/': mode => '0644' }
		File['/a'] { group => adm }
		File <| |> { backup => false }
		File['/a'] -> Class[web]`,
		"hiera.yaml", "version: 5", "data/common.yaml", "---\nother: 1\nweb::port: 80\n"))
	if failure != nil {
		t.Fatal(failure)
	}
	var got []string
	for _, p := range slices.Concat(result.Resource("Class[Web]").Parameters, result.Resource("File[/a/]").Parameters) {
		got = append(got, fmt.Sprint(p.Name, " ", p.Origin.Kind, " ", place(p.Origin.Place())))
	}
	equal(t, got, "root declared manifests/site.pp:3", "port lookup data/common.yaml:3", "user default manifests/site.pp:2",
		"path title :0", "mode declared manifests/site.pp:4", "owner resource-default manifests/site.pp:1",
		"group override manifests/site.pp:5", "backup collector manifests/site.pp:6", "before relationship manifests/site.pp:7")
}

func TestEveryEdgeKnowsItsKindAndPlace(t *testing.T) {
	result, _ := compile(t, environment(`file { '/d': }
		notify { [a, b]: }
		file { '/d/f':
			require => Notify[a] }
		Notify[b] ~> File['/d/f']`))
	var got []string
	for _, edge := range result.Edges["File[/d/f]"] {
		got = append(got, fmt.Sprint(edge.Kind, " ", edge.Target, " ", edge.Position.Line))
	}
	equal(t, got, "container Class[main] 3", "notify Notify[b] 5", "require Notify[a] 4", "auto File[/d] 3")
}

func TestACycleIsAPathWithPlaces(t *testing.T) {
	options := environment(`class a { notify { x: } }
		include a
		notify { y: before => Notify[x] }
		Class[a] -> Notify[y]`)
	_, failure := compile(t, options)
	equal(t, append([]string{failure.Text}, notes(failure.Notes)...),
		"Found a dependency cycle: Notify[x] => Class[A] => Notify[y] => Notify[x]",
		"Notify[x] is inside Class[A] manifests/site.pp:1", "Class[A] comes before Notify[y] (require) manifests/site.pp:4",
		"Notify[y] comes before Notify[x] (require) manifests/site.pp:3")
	options.SkipChecks = true
	if _, failure := compile(t, options); failure != nil {
		t.Error(failure)
	}
}

func TestAFailedCompileKeepsItsLogItsCatalogAndTheWayThere(t *testing.T) {
	result, failure := compile(t, environment("notice('so far')\n@notify { unused: }\nnode default { include m }",
		"modules/m/manifests/init.pp", "class m {\n m::d { one: require => Class[m] } }",
		"modules/m/manifests/d.pp", "define m::d {\n\n m::f() }",
		"modules/m/functions/f.pp", "function m::f() {\n$colour = 1\n\n$color }"))
	equal(t, append([]string{failure.Text, place(failure.Position), failure.Suggestion}, notes(failure.Trace)...),
		"Unknown variable: 'color'", "modules/m/functions/f.pp:4", "colour", "function m::f modules/m/manifests/d.pp:3",
		"M::D[one] modules/m/manifests/init.pp:2", "Class[M] manifests/site.pp:3", "Node[default] manifests/site.pp:3")
	required, _ := value.Text(result.Resource("M::D[one]").Parameters.Value("require"))
	equal(t, []string{result.Log[0].Text, result.Log[1].Text, required, result.Dormant[0].ID},
		"so far", failure.Text, "Class[M]", "Notify[unused]")
}

func TestTheNearestNameIsOffered(t *testing.T) {
	for code, want := range map[string]string{
		"include m::sevrer": "m::server", "m::sever { a: }": "m::server", "fiel { a: }": "file", "upcaes(a)": "upcase",
		"file { '/a': onwer => a }": "owner", "class { 'm::server': prot => 1 }": "port", "notice(M::Prot)": "M::Port",
		"include m::server notice($m::server::prot)":               "m::server::port",
		"notify { alpha: } notify { b: require => Notify[alhpa] }": "Notify[alpha]",
	} {
		_, failure := compile(t, environment(code,
			"modules/m/manifests/server.pp", "class m::server($port = 1) {}", "modules/m/types/port.pp", "type M::Port = Integer"))
		if failure == nil || failure.Suggestion != want {
			t.Errorf("%s: got %#v, want %s", code, failure, want)
		}
	}
}

func TestASecretStaysOutOfErrors(t *testing.T) {
	result, failure := compile(t, environment(`$s = Sensitive('hunter2') fail("bad ${s.unwrap}")`))
	equal(t, []string{failure.Text, result.Log[0].Text}, "bad [redacted]", "bad [redacted]")
}

// What the second compile takes from the shared cache must count as read all the same.
func TestEachCompileRecordsTheSameFiles(t *testing.T) {
	shared, err := puppet.Load(environment("include m",
		"modules/m/manifests/init.pp", "class m(Optional[M::Ports] $p = undef) { notice(epp('m/t.epp')) }",
		"modules/m/types/ports.pp", "type M::Ports = Array[M::Port]", "modules/m/types/port.pp", "type M::Port = Integer",
		"modules/m/templates/t.epp", "", "modules/m/manifests/unused.pp", "class m::unused {}", "hiera.yaml", "version: 5"))
	if err != nil {
		t.Fatal(err)
	}
	var lists [2][]string
	for i := range lists {
		result, err := shared.Compile(t.Context(), puppet.Node{Name: "n"})
		if err != nil {
			t.Fatal(err)
		}
		lists[i] = slices.Sorted(slices.Values(result.Files))
	}
	equal(t, lists[1], lists[0]...)
	for file, want := range map[string]bool{
		"modules/m/types/port.pp": true, "modules/m/templates/t.epp": true, "data/common.yaml": true,
		"environment.conf": true, "modules/m/manifests/unused.pp": false,
	} {
		if slices.Contains(lists[1], "/env/"+file) != want {
			t.Errorf("%s recorded: %v", file, !want)
		}
	}
}

func TestCompilesDoNotSeeEachOther(t *testing.T) {
	shared, _ := puppet.Load(environment(`$list = lookup(list)
		notice(inline_template('<% String.class_eval { def shout = upcase } if @trusted["certname"] == "a" %>'))
		notice(inline_template('<%= @list << @trusted["certname"] %> <%= "".respond_to?(:shout) %>'))`,
		"hiera.yaml", "version: 5", "data/common.yaml", "list: [x]"))
	var got []string
	for _, name := range []string{"a", "b"} {
		result, err := shared.Compile(t.Context(), puppet.Node{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, result.Log[len(result.Log)-1].Text)
	}
	equal(t, got, `["x", "a"] true`, `["x", "b"] false`)
}

func TestEndlessCodeIsAnError(t *testing.T) {
	for code, want := range map[string]string{
		"function f() { f() } f()":                              "nest deeper",
		`define d { d { "${title}x": } } d { a: }`:              "more than 1000 times",
		"class a inherits b {} class b inherits a {} include a": "inherits from itself",
		"$t = '<%= inline_epp($t) %>' notice(inline_epp($t))":   "nest deeper",
	} {
		if _, failure := compile(t, environment(code)); failure == nil || !strings.Contains(failure.Text, want) {
			t.Errorf("%s: got %.200v", code, failure)
		}
	}
}

func withFunction(options puppet.Options, name string, run func()) puppet.Options {
	options.Functions = builtin.Functions()
	options.Functions.Add(name, &builtin.Function{Name: name, Signatures: []builtin.Signature{{
		Run: func(builtin.Context, []value.Value, builtin.Lambda) (value.Value, error) {
			run()
			return nil, nil
		},
	}}})
	return options
}

func TestACompileStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := withFunction(environment("Integer[1, 9223372036854775807].each |$i| { stop() }"), "stop", cancel)
	if _, err := puppet.Compile(ctx, options, puppet.Node{Name: "n"}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestAPanicFailsOneCompile(t *testing.T) {
	options := withFunction(environment("notify { a: require => Stage[main] } boom()"), "boom", func() { panic("boom") })
	result, err := puppet.Compile(t.Context(), options, puppet.Node{Name: "n"})
	if _, isFault := errors.AsType[*interpreter.Fault](err); !isFault || result.Resource("Notify[a]") == nil {
		t.Error(err)
	}
}
