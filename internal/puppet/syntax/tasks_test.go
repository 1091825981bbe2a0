package syntax

import (
	"strings"
	"testing"
)

// The verdicts are those of `puppet parser validate --tasks`.
func TestTaskMode(t *testing.T) {
	for code, want := range map[string]string{
		`plan a::b(String $c = 'd') { $r = apply($c, _noop => true) { file { 'x': } -> Exec['y'] } return $r }`: "",
		`plan a { apply('t') { User <| |> notify { 'n': plan => 1, apply => "${plan}" } } }`:                    "",
		`plan a { apply('t') { }.each |$r| { notice($r) } }`:                                                    "",
		`plan a { file { 'x': } }`:                 "only available when compiling",
		`plan a { apply('t') { User <<| |>> } }`:   "not available inside apply",
		`plan a { apply('t') { class b {} } }`:     "not available inside apply",
		`plan a { apply('t') { apply('u') { } } }`: "not inside apply",
		`plan a { apply() { } }`:                   "Syntax error at ')'",
		`plan a($b, $b) { }`:                       "more than once",
		`plan a { plan b { } }`:                    "top level",
		`plan a >> String { }`:                     "Syntax error at '>>'",
		`$a = plan`:                                "Syntax error at end",
		`define a { }`:                             "only available when compiling",
	} {
		_, err := ParseManifest("a.pp", code, Options{Tasks: true})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", code, err, want)
		}
	}
	if _, err := ParseManifest("a.pp", `$a = [plan, apply]`, Options{}); err != nil {
		t.Errorf("the keywords are words outside task mode: %v", err)
	}
}
