package ruby_test

import (
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/rubytest"
	"github.com/purser-iac/purser/internal/ruby/standard"
)

// Real Ruby answers these. No rescue may hide that the interpreter cannot.
func TestWhatWouldBeGuessedIsUnsupported(t *testing.T) {
	for _, code := range []string{
		`require "bigdecimal"; BigDecimal("1.5")`,
		`require "bigdecimal/util"; "1.5".to_d`,
		`require "csv"; [1, 2].to_csv`,
		`"ab".rindex(/\Ga/)`,
		`"ab" =~ /(?~\b)/`,
		`"éa" =~ /(?<=[[:alpha:]])a/i`,
	} {
		got := rubytest.Result(standard.Runtime().New(ruby.Host{}), "begin; "+code+"; rescue Exception; end")
		if !strings.Contains(got, "does not support") {
			t.Errorf("%s: %s", code, got)
		}
	}
}
