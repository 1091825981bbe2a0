package unixcrypt

import (
	"context"
	"errors"
	"testing"
)

// The answers are those of libxcrypt.
func TestAgreesWithCrypt(t *testing.T) {
	for setting, want := range map[string]string{
		"ab":                  "abNANd1rDfiNc",
		"$1$saltsaltsalt":     "$1$saltsalt$9xy1btjgzLYfb7hivXtC//",
		"$5$rounds=1000$salt": "$5$rounds=1000$salt$CCvcOM6b7TEJDPb37Aec/9UpOg4QhPNAxPpL9ZzjTB7",
		"$6$salt": "$6$salt$" +
			"egUxKNxDs8kPfh8iPMNcosMhb2eWah6d3R44JDm5Rj/j/XWR5E33QPd0YmHXoDHOIDR6kL5D3JcQcz0O8FHE00",
		"$2b$04$abcdefghijklmnopqrstuv": "$2b$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW",
		"$6$rounds=1$salt":              "*0",
		"$9$x":                          "*0",
		"*0":                            "*1",
	} {
		if got, err := Hash(t.Context(), "secret", setting); got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", setting, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	if _, err := Hash(t.Context(), "secret", "$y$j9T$salt"); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("yescrypt: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Hash(ctx, "secret", "$2b$31$abcdefghijklmnopqrstuv"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled bcrypt: %v", err)
	}
}
