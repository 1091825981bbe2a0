package files_test

import (
	"testing"

	"github.com/purser-iac/purser/internal/ruby/rubytest"
)

func TestSnippets(t *testing.T) { rubytest.Run(t, "testdata/*.rb") }
