//! A program for the tests to supervise. Its first argument says how it behaves.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, hint, thread};

use nqueens_programs::supervisor::{self, Limit};
use serde_json::{Value, json};

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["print", ref lines @ ..] => println!("{}", lines.join("\n")),
        ["echo"] => drop(io::copy(&mut io::stdin(), &mut io::stdout())?),
        ["fail", ref lines @ ..] => {
            println!("{}", lines.join("\n"));
            eprintln!("index out of range");
            process::exit(3);
        }
        ["give-up", line] => {
            println!("{line}");
            process::exit(1);
        }
        ["reply", ref lines @ ..] => {
            for question in io::stdin().lines() {
                let trial: Value = serde_json::from_str(&question?)?;
                let reply = lines.join("\n").replace("SEED", &trial["seed"].to_string()) + "\n";
                io::stdout().write_all(reply.as_bytes())?;
            }
        }
        ["abort", line] => {
            println!("{line}");
            process::abort();
        }
        ["flood", megabytes, last_line] => {
            let megabyte = "[0, 0, 0, 0]   \n".repeat(1 << 16);
            for _ in 0..megabytes.parse().unwrap() {
                io::stdout().write_all(megabyte.as_bytes())?;
                io::stderr().write_all(megabyte.as_bytes())?;
            }
            println!("{last_line}");
        }
        ["assign", model, status, ref queens @ ..] => assign(model, status, queens)?,
        ["spin"] => spin(),
        ["sleep"] => thread::sleep(Duration::from_secs(600)),
        ["hold", path] => hold(path)?,
        ["wait-for", ref child @ ..] => drop(again(child)?.status()?),
        ["after-input", ref child @ ..] => {
            io::copy(&mut io::stdin(), &mut io::sink())?;
            again(child)?.status()?;
        }
        ["leave-holding", path] => {
            #[expect(clippy::zombie_processes, reason = "the supervisor must end it")]
            again(&["hold", path])?.spawn().unwrap();
            while !Path::new(&format!("{path}.held")).exists() {
                thread::sleep(Duration::from_millis(5));
            }
        }
        ["supervise", ref child @ ..] => {
            let limit = Limit { time: None, is_cancelled: &|_| false };
            supervisor::run(&mut again(child)?, b"", 0, limit)?;
        }
        ["resident"] => serve()?,
        _ => panic!("unknown arguments: {arguments:?}"),
    }
    Ok(())
}

fn again(arguments: &[&str]) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.args(arguments);
    Ok(command)
}

/// Plays a SAT solver. It puts queens on these squares, which are counted row by row from 0. It
/// finds their variables in the comments of a shuffled `model`.
fn assign(model: &str, status: &str, queens: &[&str]) -> io::Result<()> {
    let text = fs::read_to_string(model)?;
    let rows = text.lines().skip(2).map_while(|line| line.strip_prefix("c "));
    let variables: Vec<&str> = rows.flat_map(str::split_whitespace).collect();
    println!("c restarts: 7\ns SATISFIABLE");
    for square in queens {
        println!("v {}", variables[square.parse::<usize>().unwrap()]);
    }
    println!("v 0");
    process::exit(status.parse().unwrap());
}

fn spin() -> ! {
    loop {
        hint::spin_loop();
    }
}

/// Locks a file for as long as this process lives.
fn hold(path: &str) -> io::Result<()> {
    let file = File::create(path)?;
    file.lock()?;
    fs::write(format!("{path}.held"), "")?;
    thread::sleep(Duration::from_secs(600));
    Ok(())
}

/// Answers with the start. Its steps are the trials that it has had, and its evaluations are the
/// parameter `effort`. Some seeds make it misbehave.
fn serve() -> io::Result<()> {
    print!("Ready> ");
    io::stdout().flush()?;
    for (index, line) in io::stdin().lines().enumerate() {
        let trial: Value = serde_json::from_str(&line?)?;
        println!("\nthinking");
        match trial["seed"].as_u64() {
            Some(13) => process::exit(3),
            Some(14) => spin(),
            Some(15) => println!("{}", json!({"board": null, "unsolvable": true})),
            _ => {
                let effort = &trial["parameters"]["effort"];
                let start = &trial["start"];
                println!("{}", json!({"board": start, "steps": index + 1, "evaluations": effort}));
            }
        }
    }
    Ok(())
}
