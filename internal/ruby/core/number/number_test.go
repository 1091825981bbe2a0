package number_test

import (
	"testing"

	"github.com/purser-iac/purser/internal/ruby/rubytest"
)

func TestAgreesWithRuby(t *testing.T) { rubytest.Run(t, "testdata/*.rb") }
