"""The screens. A key changes one of them at once; painting is a separate step."""
