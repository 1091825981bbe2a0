package puppet_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/usage"
	"github.com/purser-iac/purser/interpreter/puppet"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// These tests are of the places where a compile must not take a short cut.

// said compiles a node for each text of facts in turn, in one environment, and returns all that they log.
func said(t *testing.T, options puppet.Options, facts ...string) (texts []string) {
	t.Helper()
	env, err := puppet.Load(options)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range facts {
		parsed, err := jsonread.Parse("facts.json", text)
		if err != nil {
			t.Fatal(err)
		}
		result, _ := env.Compile(t.Context(), puppet.Node{Name: "n1", Facts: parsed.(*value.Hash)}) // the error is in the log
		for _, message := range result.Log {
			texts = append(texts, message.Text)
		}
	}
	return texts
}

func TestOnlyTheUsualValueIsSparedItsCheck(t *testing.T) {
	options := environment("define d(Variant[Enum['1', 'true'], Integer[2, 2]] $v) {} d { a: v => $facts[v] }")
	for _, usual := range []string{`"1"`, `"true"`, `2`} {
		for _, wrong := range []string{`1`, `true`, `"2"`, `3`, `["1"]`} {
			got := said(t, options, `{"v": `+usual+`}`, `{"v": `+wrong+`}`, `{"v": `+wrong+`}`, `{"v": `+usual+`}`)
			if len(got) != 2 || !strings.Contains(got[1], "parameter 'v' expects") {
				t.Errorf("%s after %s: got %q", wrong, usual, got)
			}
		}
	}
}

func TestEachParameterInTheDataIsFound(t *testing.T) {
	options := environment(`class first($a = 0) {}
		class c($a = 0, $b = 0, $c = 0, $d = 0, $e = 0, $f = 0) { notice([$a, $b, $c, $d, $e, $f].join) }
		class c::part($a = 0, $b = 0) { notice([$a, $b].join) }
		$site = undef
		include first, c
		node default { $site = $facts[then] include c::part }`,
		"hiera.yaml", "version: 5\nhierarchy: [{name: all, paths: ['%{facts.role}.yaml', '%{site}.yaml', common.yaml]}]",
		"data/common.yaml", "c::b: 1\nc::c: 2\nc::f: 3", "data/db.yaml", "c::e: 4", "data/fra.yaml", "c::part::b: 5")
	equal(t, said(t, options, `{"role": "web", "then": "fra"}`, `{"role": "db", "then": "ams"}`), "012003", "05", "012043", "00")
}

func TestWhatRubyDoesToDataStaysInItsNode(t *testing.T) {
	options := environment(`class c($h, $word = 'w') { notice(inline_template('<%= @h["a"][0] << "!" << (@word << "?") %>')) }
		include c
		notice(lookup('c::h')['a'][0])`,
		"hiera.yaml", "version: 5", "data/common.yaml", "c::h: {a: [x]}")
	equal(t, said(t, options, "{}", "{}"), "x!w?", "x", "x!w?", "x")
}

func TestADeclarationHasAValueWhereItIsTaken(t *testing.T) {
	equal(t, said(t, environment(`function f() { notify { a: } }
		class c {
			notify { b: }
			$branch = if true { notify { [c, d]: } }
			notice(f(), $branch, [e].map |$title| { notify { $title: } })
		}
		include c`), "{}"), "[Notify['a']] [Notify['c'], Notify['d']] [[Notify['e']]]")
}

func TestEachResourceHasItsParametersChecked(t *testing.T) {
	got := said(t, environment("notify { a: message => m; b: message => m; c: mesage => m }"), "{}")
	equal(t, got, "Notify[c] has no parameter named 'mesage'")
}

func TestACollectorLooksAgainAtWhatHasChanged(t *testing.T) {
	result, failure := compile(t, environment(`
		class early { @notify { [tagged, overridden, neither]: } }
		class late inherits early { Notify[tagged] { tag => wanted } Notify[overridden] { message => wanted } }
		define after_a_round { include late }
		include early
		after_a_round { a: }
		Notify <| tag == wanted |>
		Notify <| message == wanted |>`))
	if failure != nil {
		t.Fatal(failure)
	}
	for title, want := range map[string]bool{"tagged": true, "overridden": true, "neither": false} {
		if got := result.Resource("Notify["+title+"]") != nil; got != want {
			t.Errorf("Notify[%s] is realized: %v", title, got)
		}
	}
}

func TestATemplateListsNoVariableThatIsUndefWhereItStands(t *testing.T) {
	equal(t, said(t, environment(`$v_late = undef $v_hidden = 1 $v_seen = 2
		class c { $v_hidden = undef $v_none = undef $v_late = 3
			notice(inline_template('<%= scope.to_hash.select { |name, _| name.start_with?("v_") }.to_a.join(" ") %>')) }
		include c`), "{}"), "v_late 3 v_seen 2")
}

func TestANullFactIsEmptyAndTheGivenFactsKeepIt(t *testing.T) {
	parsed, _ := jsonread.Parse("facts.json", `{"a": {"b": [1, null]}, "c": null}`)
	facts := parsed.(*value.Hash)
	before := value.Copy(facts)
	options := environment("notice([$a[b][1], $c] == ['', ''])")
	result, err := puppet.Compile(t.Context(), options, puppet.Node{Name: "n", Facts: facts})
	if err != nil || result.Log[0].Text != "true" || !value.Same(facts, before) {
		t.Error(err, result.Log, facts)
	}
}

func TestEachNodeIsToldWhatIsWrongWithTheFileOfAType(t *testing.T) {
	for text, want := range map[string]string{
		"type Kit::Other = String":                               "with the wrong name",
		"type Kit::Word = String\ntype Kit::Word::More = String": "must contain only",
		"type Kit::Word = ":                                      "Syntax error",
	} {
		got := said(t, environment("notice('x' =~ Kit::Word)", "modules/kit/types/word.pp", text), "{}", "{}")
		if len(got) != 2 || got[0] != got[1] || !strings.Contains(got[0], want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestACollectorSeesThatATemplateHasChangedItsOperand(t *testing.T) {
	for _, before := range []string{"", "Integer[1, 20].each |$n| { @notify { \"n$n\": } Notify <| title == \"x$n\" |> }"} {
		result, failure := compile(t, environment(before+`
			$wanted = "${'a'}b"
			define after_a_round { $ignored = inline_template('<% @wanted << "c" %>') }
			@notify { [abc, neither]: }
			after_a_round { a: }
			Notify <| title == $wanted or title == other |>`))
		if failure != nil {
			t.Fatal(failure)
		}
		if result.Resource("Notify[abc]") == nil || result.Resource("Notify[neither]") != nil {
			t.Errorf("after %q, the collector has not taken just Notify[abc]", before)
		}
	}
}

func TestOnlyAValueThatIsSpeltOutIsConvertedInPlace(t *testing.T) {
	equal(t, said(t, environment(`$list = ['a'] $hash = {k => 'a'}
		define d($held, $spelt, $own = {k => $list}) {
			$ignored = inline_template('<% [@held["k"], @spelt[0], @spelt[1][0], @own["k"][0]].each { |text| text << "!" } %>')
			notice($held[k], $spelt.flatten.join, $own[k][0], $list[0], $hash[k])
		}
		d { x: held => $hash, spelt => ['a', $list] }`), "{}", "{}"), "a! a!a! a! a a", "a! a!a! a! a a")
}

func TestDataSeesFactsThatALookupOverrides(t *testing.T) {
	options := environment(`notice(lookup(a)) notice(lookup(a))
		notice(lookup(a, {override => {facts => {os => other}}}))`,
		"hiera.yaml", "version: 5", "data/common.yaml", "a: '%{facts.os}'")
	equal(t, said(t, options, `{"os": "x"}`, `{"os": "y"}`), "x", "x", "other", "y", "y", "other")
}

func TestAProgramsOwnFileTypeSplitsEveryTitle(t *testing.T) {
	options := environment("file { ['/a', '/A']: }")
	if _, failure := compile(t, options); failure != nil {
		t.Fatal(failure)
	}
	options.ResourceTypes = builtin.ResourceTypes(8)
	options.ResourceTypes.Add("file", &natives.ResourceType{
		Name: "file", Attributes: []natives.Attribute{{Name: "path", Key: true}},
		SplitTitle: func(title string) (catalog.Parameters, error) {
			return catalog.Parameters{{Name: "path", Value: value.NewString(strings.ToLower(title))}}, nil
		},
	})
	if _, failure := compile(t, options); failure == nil || !strings.Contains(failure.Text, "Cannot alias File[/A]") {
		t.Errorf("got %v", failure)
	}
}

func TestACatalogListsItsFilesUnlessNobodyReadsThem(t *testing.T) {
	for _, unread := range []bool{false, true} {
		ctx := usage.With(t.Context(), usage.NewRecorder(usage.Options{NoFiles: unread}))
		result, err := puppet.Compile(ctx, environment(""), puppet.Node{Name: "n1"})
		if err != nil || slices.Contains(result.Files, "/env/manifests/site.pp") == unread {
			t.Errorf("with NoFiles %v: got %q, %v", unread, result.Files, err)
		}
	}
}
