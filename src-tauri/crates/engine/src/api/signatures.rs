commands! { |_desk, _job| }
