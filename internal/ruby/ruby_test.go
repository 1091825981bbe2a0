package ruby_test

import (
	"testing"

	"github.com/purser-iac/purser/internal/ruby/rubytest"
)

func TestLanguage(t *testing.T) { rubytest.Run(t, "testdata/*.rb") }
